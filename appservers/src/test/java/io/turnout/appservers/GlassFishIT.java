package io.turnout.appservers;

import java.io.IOException;

class GlassFishIT extends AdapterChecks {
    @Override
    AppServer server(Site site) throws IOException {
        return new GlassFish(site, "org.glassfish.main.distributions:glassfish:7.0.21:zip", "glassfish7");
    }
}
