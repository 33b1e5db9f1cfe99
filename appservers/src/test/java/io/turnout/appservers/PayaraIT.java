package io.turnout.appservers;

import java.io.IOException;

class PayaraIT extends AdapterChecks {
    @Override
    AppServer server(Site site) throws IOException {
        return new GlassFish(site, "fish.payara.distributions:payara:6.2025.10:zip", "payara6");
    }
}
