package io.turnout.broker.internal.store;

import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.journal.Recovery;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** A journal that outlives its broker: the one in a data folder, or a cluster's. */
public interface DurableJournal extends Journal, Closeable {
    /**
     * Reports the durable state, and waits until that is done. Only before {@link #start}.
     *
     * @throws UncheckedIOException with a message for users, if a prepared branch's messages cannot be read
     */
    void replay(Recovery recovery);

    void start(Executor core, Listener listener);

    /** From any thread. Calls back with a snapshot that holds at least all that has been committed. */
    void snapshot(Consumer<Snapshot> whenTaken);

    /** Once the core has stopped: commits what it still can, and lets go of its threads and files. */
    @Override
    void close() throws IOException;
}
