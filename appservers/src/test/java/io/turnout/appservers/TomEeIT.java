package io.turnout.appservers;

import java.io.IOException;

class TomEeIT extends AdapterChecks {
    @Override
    AppServer server(Site site) throws IOException {
        return new TomEe(site);
    }
}
