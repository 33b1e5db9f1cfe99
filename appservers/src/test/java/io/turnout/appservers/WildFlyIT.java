package io.turnout.appservers;

import java.io.IOException;

class WildFlyIT extends AdapterChecks {
    @Override
    AppServer server(Site site) throws IOException {
        return new WildFly(site);
    }
}
