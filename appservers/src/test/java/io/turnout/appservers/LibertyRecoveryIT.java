package io.turnout.appservers;

import java.io.IOException;

class LibertyRecoveryIT extends RecoveryChecks {
    @Override
    AppServer server(Site site) throws IOException {
        return new Liberty(site);
    }
}
