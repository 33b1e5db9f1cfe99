package io.turnout.appservers;

import java.io.IOException;

class WildFlyJavaxIT extends AdapterChecks {
    @Override
    AppServer server(Site site) throws IOException {
        return new WildFly(site);
    }

    @Override
    Edition edition() {
        return Edition.JAVAX;
    }
}
