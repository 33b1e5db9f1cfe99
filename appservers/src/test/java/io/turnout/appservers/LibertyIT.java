package io.turnout.appservers;

import java.io.IOException;

class LibertyIT extends AdapterChecks {
    @Override
    AppServer server(Site site) throws IOException {
        return new Liberty(site);
    }
}
