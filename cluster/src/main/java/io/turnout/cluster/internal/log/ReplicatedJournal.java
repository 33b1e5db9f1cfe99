package io.turnout.cluster.internal.log;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.journal.Recovery;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.store.DurableJournal;
import io.turnout.broker.internal.store.FileJournal;
import io.turnout.broker.internal.store.Snapshot;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The journal of a leader's core, for one term. What is durable goes through the cluster's log, and comes back to the
 * store like any other node's entry. What is only parked goes straight to the store.
 */
public final class ReplicatedJournal implements DurableJournal {
    private static final Duration BARRIER_PATIENCE = Duration.ofSeconds(5);
    private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(2);

    private final Replica replica;
    private final FileJournal store;
    private final Proposer proposer;
    private volatile Consumer<Consumer<Listener>> audience = news -> {};

    // The core's.
    private final Queue<Read> reads = new ArrayDeque<>();
    private final List<List<LogRecord>> groups = new ArrayList<>();
    private long position;
    private long messageBytes;
    private Proposer.Progress committed = new Proposer.Progress(0, 0);

    private ReplicatedJournal(Consensus consensus, Replica replica, int format, long term) {
        this.replica = replica;
        this.store = replica.store();
        this.proposer =
                new Proposer(consensus, format, term, progress -> audience.accept(core -> commit(progress, core)));
    }

    /** Waits until the store has all that was ever committed. Null if this node does not lead after all. */
    public static @Nullable ReplicatedJournal open(Consensus consensus, Replica replica, int format, long term)
            throws InterruptedException {
        ReplicatedJournal journal = new ReplicatedJournal(consensus, replica, format, term);
        journal.proposer.start();
        if (journal.proposer.awaitCommit(0, BARRIER_PATIENCE)) {
            return journal;
        }
        journal.proposer.stop();
        return null;
    }

    /** Completes when nothing more will be committed. */
    public CompletableFuture<Boolean> ended() {
        return proposer.ended();
    }

    /** For when this node no longer leads. */
    public void end() {
        proposer.end();
    }

    public void setDiskAlarm(boolean raised) {
        audience.accept(core -> core.diskAlarm(raised));
    }

    @Override
    public void replay(Recovery recovery) {
        try {
            replica.replay(recovery);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public void start(Executor core, Listener listener) {
        audience = news -> core.execute(() -> news.accept(listener));
        replica.onWritten(() -> audience.accept(Listener::written));
    }

    @Override
    public long append(LogRecord record) {
        return append(List.of(record));
    }

    @Override
    public long append(List<LogRecord> records) {
        List<LogRecord> shared = new ArrayList<>(records.size());
        for (LogRecord record : records) {
            if (record instanceof LogRecord.Spill) {
                store.append(record);
            } else {
                shared.add(record);
                messageBytes += record.messageBytes();
            }
        }
        if (records.isEmpty() || !shared.isEmpty()) {
            groups.add(shared);
            position++;
        }
        return position;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void flush(long awaitedPosition) {
        // First, so that a parked entry is in the store before its settlement can be.
        store.flush(0);
        if (!groups.isEmpty()) {
            proposer.add(groups);
            groups.clear();
        }
        while (!reads.isEmpty() && reads.element().position() <= committed.position()) {
            Read read = reads.remove();
            store.read(
                    read.messageIds(),
                    messages -> audience.accept(core -> read.whenRead().accept(messages)));
        }
    }

    @Override
    public long pendingBytes() {
        return messageBytes - committed.messageBytes() + store.pendingBytes();
    }

    @Override
    public boolean isReplicated() {
        return true;
    }

    @Override
    public boolean readable() {
        return true;
    }

    @Override
    public void read(long[] messageIds, Consumer<List<Message>> whenRead) {
        reads.add(new Read(position, messageIds.clone(), whenRead));
        // A turn must follow, to pass it on.
        audience.accept(Listener::written);
    }

    @Override
    public void snapshot(Consumer<Snapshot> whenTaken) {
        store.snapshot(whenTaken);
    }

    @Override
    public void close() throws IOException {
        flush(position);
        try {
            proposer.awaitCommit(position, CLOSE_PATIENCE);
            proposer.stop();
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
        replica.onWritten(() -> {});
        replica.dropSpilled();
    }

    private void commit(Proposer.Progress progress, Listener core) {
        if (progress.position() > committed.position()) {
            committed = progress;
            core.committed(progress.position());
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and IDs stay unboxed.
    private record Read(long position, long[] messageIds, Consumer<List<Message>> whenRead) {}
}
