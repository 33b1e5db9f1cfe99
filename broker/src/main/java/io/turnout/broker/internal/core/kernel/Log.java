package io.turnout.broker.internal.core.kernel;

import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.message.Message;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The core's side of the journal: it hands out IDs, groups records, and runs what waits on the commit position. */
public final class Log {
    /** IDs start from the clock, so that those of messages that were never logged are not used again after a restart. */
    private static final int IDS_PER_MILLI_BITS = 20;

    /** What is being read back is in no budget yet, so further reads wait while there is this much. */
    private static final long MAX_READING_BYTES = 8 << 20;

    private final Journal journal;
    private final Queue<Runnable> waitingReads = new ArrayDeque<>();
    private final Queue<Waiter> waiters = new ArrayDeque<>();
    private final List<LogRecord> group = new ArrayList<>();
    private int groupDepth;

    // Consecutive settlements, or deliveries, of one queue become one record.
    private final long[] run = new long[1024];
    private int runLength;
    private long runQueueId;
    private boolean runSettles;

    private long readingBytes;
    private long lastId;
    private long changes;
    private long committed;
    private long awaited;
    private long flushed;
    private boolean syncWanted;
    private long definedThrough;
    private boolean definedThisTurn;

    public Log(Journal journal, long nowMillis) {
        this.journal = journal;
        this.lastId = nowMillis << IDS_PER_MILLI_BITS;
    }

    public long nextId() {
        return ++lastId;
    }

    public void skipIdsThrough(long id) {
        lastId = Math.max(lastId, id);
    }

    /** Rises with everything logged, so that a caller can tell whether a command changed durable state. */
    public long changes() {
        return changes;
    }

    /** Whether a crash could still undo a durable declaration or deletion, which a repeat of it must then wait for. */
    public boolean hasUncommittedDefinitions() {
        return definedThisTurn || !isCommitted(definedThrough);
    }

    public boolean isReplicated() {
        return journal.isReplicated();
    }

    public void append(LogRecord record) {
        endRun();
        changes++;
        definedThisTurn |= record instanceof LogRecord.Define || record instanceof LogRecord.Undefine;
        write(record);
    }

    public void settled(long queueId, long messageId) {
        extendRun(true, queueId, messageId);
    }

    public void delivered(long queueId, long messageId) {
        extendRun(false, queueId, messageId);
    }

    /** What the work logs survives a crash together or not at all. */
    public void atomically(Runnable work) {
        groupDepth++;
        try {
            work.run();
        } finally {
            endGroup();
        }
    }

    /** Like {@link #atomically}, for work with a result. */
    public <T> @Nullable T atomicallyGet(Supplier<@Nullable T> work) {
        groupDepth++;
        try {
            return work.get();
        } finally {
            endGroup();
        }
    }

    /** Asks for everything logged by the end of this turn to be synced at once. */
    public void requestSync() {
        syncWanted = true;
    }

    public void flush() {
        endRun();
        if (definedThisTurn) {
            definedThrough = journal.position();
            definedThisTurn = false;
        }
        if (syncWanted) {
            if (journal.isReplicated() && journal.position() == flushed) {
                // Only a fresh commit shows that what this turn says is still the cluster's truth.
                journal.append(List.of());
            }
            awaited = journal.position();
            syncWanted = false;
        }
        flushed = journal.position();
        journal.flush(awaited);
        while (!waitingReads.isEmpty() && readingBytes < MAX_READING_BYTES) {
            waitingReads.remove().run();
        }
    }

    /** The position that covers every sync requested before the last flush. */
    public long awaitedPosition() {
        return awaited;
    }

    public boolean isCommitted(long position) {
        return position <= committed;
    }

    /** Runs the task once {@link #awaitedPosition}, which must not be committed yet, is. */
    public void whenCommitted(Runnable task) {
        waiters.add(new Waiter(awaited, task));
    }

    public void commitThrough(long position) {
        committed = Math.max(committed, position);
        while (!waiters.isEmpty() && isCommitted(waiters.element().position())) {
            waiters.remove().task().run();
        }
    }

    /** Reads back messages of about so many bytes in all. Reads are answered in the order asked. */
    public void read(long[] messageIds, long bytes, Consumer<List<Message>> whenRead) {
        Runnable read = () -> {
            readingBytes += bytes;
            journal.read(messageIds, messages -> {
                readingBytes -= bytes;
                whenRead.accept(messages);
            });
        };
        if (waitingReads.isEmpty() && readingBytes < MAX_READING_BYTES) {
            read.run();
        } else {
            waitingReads.add(read);
        }
    }

    private void endGroup() {
        endRun();
        if (--groupDepth == 0 && !group.isEmpty()) {
            journal.append(List.copyOf(group));
            group.clear();
        }
    }

    private void extendRun(boolean settles, long queueId, long messageId) {
        if (settles != runSettles || queueId != runQueueId || runLength == run.length) {
            endRun();
        }
        runSettles = settles;
        runQueueId = queueId;
        run[runLength++] = messageId;
        changes++;
    }

    private void endRun() {
        if (runLength > 0) {
            long[] ids = Arrays.copyOf(run, runLength);
            runLength = 0;
            write(runSettles ? new LogRecord.Settle(runQueueId, ids) : new LogRecord.Delivered(runQueueId, ids));
        }
    }

    private void write(LogRecord record) {
        if (groupDepth > 0) {
            group.add(record);
        } else {
            journal.append(record);
        }
    }

    private record Waiter(long position, Runnable task) {}
}
