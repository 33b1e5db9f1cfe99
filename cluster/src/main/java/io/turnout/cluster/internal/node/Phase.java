package io.turnout.cluster.internal.node;

import io.turnout.cluster.internal.log.Replica;
import java.io.Closeable;
import java.io.IOException;

/** A stretch of a node's life. Each has the replication port to itself. */
interface Phase extends Closeable {
    /** From any thread. */
    Report report();

    /** Does what is due, and returns the phase that the node is in now. If that is another, this one has been closed. */
    Phase review() throws IOException, InterruptedException;

    /** It outlives the phase, unless a copy takes its place. */
    Replica replica();
}
