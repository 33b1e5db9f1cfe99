package io.turnout.appservers;

import java.io.IOException;

class WildFlyRecoveryIT extends RecoveryChecks {
    @Override
    AppServer server(Site site) throws IOException {
        return new WildFly(site);
    }
}
