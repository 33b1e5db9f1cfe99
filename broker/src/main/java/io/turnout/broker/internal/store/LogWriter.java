package io.turnout.broker.internal.store;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.store.log.BatchBuilder;
import io.turnout.broker.internal.store.log.BatchHeader;
import io.turnout.broker.internal.store.log.LogAppender;
import io.turnout.broker.internal.store.record.AppliedEntry;
import io.turnout.broker.internal.store.record.RecordEncoder;
import io.turnout.broker.internal.store.state.BatchApplier;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/** Turns appends into batches, writes and syncs them, reports them, and only then applies them to the state. */
final class LogWriter {
    private static final long SYNC_DELAY_MILLIS = 1000;

    private final Store store;
    private final LogAppender log;
    private final LongConsumer committed;
    private final BatchBuilder batches;
    private final RecordEncoder encoder;
    private final BatchApplier applier;
    private final Set<Long> spilledInBatch = new HashSet<>();
    private boolean batchOnlyAdds = true;
    private long encodedPosition;
    private long writtenPosition;
    private long committedPosition;
    private long awaitedPosition;
    private long nowMillis;
    private long dueMillis;
    private volatile AppliedEntry syncedEntry;

    LogWriter(Store store, LongConsumer committed) {
        this.store = store;
        this.log = store.log();
        this.committed = committed;
        this.batches = new BatchBuilder(store.identity().batchBytes(), this::write);
        this.encoder = new RecordEncoder(batches);
        this.applier = new BatchApplier(store.disk(), store.state());
        this.syncedEntry = store.state().applied();
    }

    void beginTurn(long nowMillis, long awaitedPosition) {
        this.nowMillis = nowMillis;
        this.awaitedPosition = Math.max(this.awaitedPosition, awaitedPosition);
    }

    /** Adds the records of one append. */
    void add(List<LogRecord> group) throws IOException {
        if (!batchOnlyAdds && spillsHeldMessage(group)) {
            // Whether the message is still there once this batch is applied decides if its body is written again.
            cut();
        }
        boolean onlyAdds = batchOnlyAdds;
        for (LogRecord record : group) {
            if (record instanceof LogRecord.Spill spill && onlyAdds && isHeld(spill)) {
                encoder.encodeWithoutMessage(spill);
            } else {
                encoder.encode(record);
            }
            if (record instanceof LogRecord.Spill spill) {
                spilledInBatch.add(spill.message().id());
            } else if (!(record instanceof LogRecord.Enqueue)) {
                onlyAdds = false;
            }
        }
        batchOnlyAdds = onlyAdds;
        encodedPosition++;
        batches.endGroup();
    }

    /** Adds a group that a cluster's leader has encoded, together with its place in the cluster's log. */
    void add(List<ByteBuffer> payloads, AppliedEntry entry) throws IOException {
        for (ByteBuffer payload : payloads) {
            batches.putPayload(payload);
        }
        encoder.encode(entry);
        batchOnlyAdds = false;
        batches.endGroup();
    }

    /** For any thread. */
    AppliedEntry syncedEntry() {
        return syncedEntry;
    }

    private boolean spillsHeldMessage(List<LogRecord> group) {
        for (LogRecord record : group) {
            if (record instanceof LogRecord.Spill spill && isHeld(spill)) {
                return true;
            }
        }
        return false;
    }

    private boolean isHeld(LogRecord.Spill spill) {
        long id = spill.message().id();
        return spilledInBatch.contains(id) || store.state().messages().find(id) != null;
    }

    /** Writes what has been added, and syncs if someone waits or it is time. Returns when it will next be time. */
    long endTurn() throws IOException {
        cut();
        writtenPosition = encodedPosition;
        if (isAwaited() || log.isSynced() || nowMillis >= dueMillis) {
            sync();
        }
        if (log.isSynced() && log.lacksWitness() && nowMillis >= dueMillis) {
            batches.cut();
        }
        return log.isSynced() && !log.lacksWitness() ? Long.MAX_VALUE : dueMillis;
    }

    long committedPosition() {
        return committedPosition;
    }

    /** Where compaction puts its records, between turns. It ends them with {@link #cut}. */
    BatchBuilder batches() {
        return batches;
    }

    void cut() throws IOException {
        if (!batches.isEmpty()) {
            batches.cut();
        }
    }

    void sync() throws IOException {
        if (!log.isSynced()) {
            log.sync();
            dueMillis = nowMillis + SYNC_DELAY_MILLIS;
        }
        syncedEntry = store.state().applied();
        if (committedPosition < writtenPosition) {
            committedPosition = writtenPosition;
            committed.accept(committedPosition);
        }
    }

    /** Leaves everything synced, and a header that says so. */
    void finish() throws IOException {
        sync();
        if (log.lacksWitness()) {
            batches.cut();
            sync();
        }
    }

    private boolean isAwaited() {
        return committedPosition < Math.min(awaitedPosition, writtenPosition);
    }

    private void write(ByteBuffer batch, boolean commits) throws IOException {
        if (log.isSynced()) {
            dueMillis = nowMillis + SYNC_DELAY_MILLIS;
        }
        long offset = log.append(batch, commits);
        if (commits) {
            writtenPosition = encodedPosition;
            if (isAwaited()) {
                sync();
            }
            batchOnlyAdds = true;
            spilledInBatch.clear();
        }
        applier.batch(batch.position(BatchHeader.BYTES).slice(), log.segment(), offset, commits);
    }
}
