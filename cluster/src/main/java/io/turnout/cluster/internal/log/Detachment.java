package io.turnout.cluster.internal.log;

import io.turnout.broker.BrokerConfig;
import io.turnout.broker.internal.store.log.StoreIdentity;
import io.turnout.broker.internal.store.record.AppliedEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Takes a stopped node's data out of its cluster, for when the majority is lost. */
public final class Detachment {
    private Detachment() {}

    public static void detach(Path directory) throws IOException {
        RaftFolder folder = RaftFolder.find(directory);
        if (folder == null && !Files.exists(directory.resolve(StoreIdentity.FILE))) {
            throw new IOException(directory + " is not a broker's data folder");
        }
        try (Replica replica = Replica.open(directory, BrokerConfig.builder().build())) {
            if (!replica.applied().isInCluster()) {
                throw new IOException("The data folder " + directory + " belongs to no cluster. Nothing was changed.");
            }
            if (folder != null) {
                // An entry that this node has not seen committed may still have been confirmed by the leader.
                folder.segments(replica.applied().cluster()).applyTo(replica);
            }
            replica.assignTo(AppliedEntry.NONE);
            if (folder != null) {
                folder.erase();
            }
        }
    }
}
