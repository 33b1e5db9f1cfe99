package io.turnout.broker.internal.store;

import io.turnout.broker.internal.core.journal.Recovery;
import io.turnout.broker.internal.store.record.AppliedEntry;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Makes a running store follow a cluster's log. Any thread may call. The writer does the work, in the order of the calls,
 * and if the store has failed it does none.
 */
public final class StoreFollower {
    private final SteppedJournal journal;

    StoreFollower(SteppedJournal journal) {
        this.journal = journal;
    }

    /** Only before the store is started. */
    public boolean isEmpty() {
        return journal.store().state().definitionCount() == 0;
    }

    /** The last entry that a crash cannot take from the store. */
    public AppliedEntry syncedEntry() {
        return journal.writer().syncedEntry();
    }

    /** Writes one group, as the payloads of the batches that it was cut into. It is synced within a second. */
    public void apply(List<ByteBuffer> payloads, AppliedEntry entry, Runnable whenWritten) {
        journal.inLine(() -> {
            journal.writer().add(payloads, entry);
            whenWritten.run();
        });
    }

    public void sync(Runnable whenSynced) {
        journal.inLine(() -> {
            journal.writer().cut();
            journal.writer().sync();
            whenSynced.run();
        });
    }

    /** Reports the durable state to a new core, on the writer's thread. What the core throws stops the store. */
    public void replay(Recovery recovery, Runnable whenDone) {
        journal.inLine(() -> {
            journal.writer().cut();
            journal.replay(recovery);
            whenDone.run();
        });
    }

    /** Ends the entries that a core has parked, once that core has stopped. */
    public void dropSpilled() {
        journal.inLine(() -> {
            journal.writer().cut();
            journal.store().state().dropSpilled();
        });
    }
}
