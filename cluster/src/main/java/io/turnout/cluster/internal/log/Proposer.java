package io.turnout.cluster.internal.log;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.store.log.BatchBuilder;
import io.turnout.broker.internal.store.log.BatchHeader;
import io.turnout.broker.internal.store.log.StoreIdentity;
import io.turnout.broker.internal.store.record.RecordEncoder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns one core's appends into entries, on a thread of its own. There is no timer: an entry is whatever arrived while
 * the ones before it were under way. The first refusal is the end, since nothing may follow a gap.
 */
final class Proposer {
    /** One can be synced while the next is sent. More would only make each smaller. */
    private static final int MAX_UNDER_WAY = 2;

    /** How far a core's appends have got, by their count and by the bytes of their messages. */
    record Progress(long position, long messageBytes) {}

    private final Consensus consensus;
    private final int format;
    private final long term;
    private final Consumer<Progress> onCommit;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Thread thread = new Thread(this::run, "turnout-proposer");

    // Guarded by this.
    private List<List<LogRecord>> waiting = new ArrayList<>();
    private int underWay;
    private long committedPosition = -1;

    // The thread's own.
    private final BatchBuilder batches = new BatchBuilder(StoreIdentity.STANDARD_BATCH_BYTES, this::propose);
    private final RecordEncoder encoder = new RecordEncoder(batches);
    private long position;
    private long messageBytes;
    private long proposedPosition;
    private boolean inGroup;

    Proposer(Consensus consensus, int format, long term, Consumer<Progress> onCommit) {
        this.consensus = consensus;
        this.format = format;
        this.term = term;
        this.onCommit = onCommit;
    }

    /** Its first entry is empty, and commits position 0. */
    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    synchronized void add(List<List<LogRecord>> groups) {
        if (!ended.isDone()) {
            waiting.addAll(groups);
            notifyAll();
        }
    }

    /** Says whether the position was committed, within the time and before the end. */
    synchronized boolean awaitCommit(long wanted, Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (committedPosition < wanted && !ended.isDone() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return committedPosition >= wanted;
    }

    /** Completes when nothing more will be proposed, and exceptionally if that is this node's own fault. */
    CompletableFuture<Boolean> ended() {
        return ended;
    }

    /** Once this returns, no entry of this core's can follow another's. */
    void stop() throws InterruptedException {
        end();
        thread.join();
    }

    void end() {
        ended.complete(true);
        synchronized (this) {
            waiting = new ArrayList<>();
            notifyAll();
        }
    }

    private void run() {
        try {
            batches.cut();
            while (awaitRoom(true)) {
                encode(take());
            }
        } catch (IOException | RuntimeException | Error e) {
            ended.completeExceptionally(e);
            end();
        }
    }

    private synchronized List<List<LogRecord>> take() {
        List<List<LogRecord>> groups = waiting;
        waiting = new ArrayList<>();
        return groups;
    }

    private void encode(List<List<LogRecord>> groups) throws IOException {
        for (int i = 0; i < groups.size(); i++) {
            // The budget stops counting a message once it is committed, so this list must not keep it.
            for (LogRecord record : groups.set(i, List.of())) {
                encoder.encode(record);
                messageBytes += record.messageBytes();
            }
            position++;
            batches.endGroup();
        }
        if (proposedPosition < position) {
            batches.cut();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The answer never fails.
    private void propose(ByteBuffer batch, boolean commits) throws IOException {
        Entry entry = new Entry(format, term, !inGroup, commits, batch.position(BatchHeader.BYTES));
        inGroup = !commits;
        proposedPosition = commits ? position : proposedPosition;
        Progress progress = commits ? new Progress(position, messageBytes) : null;
        if (awaitRoom(false)) {
            synchronized (this) {
                underWay++;
            }
            consensus.propose(entry.toBytes()).thenAccept(applied -> answered(applied, progress));
        }
    }

    private void answered(boolean applied, @Nullable Progress progress) {
        if (!applied) {
            end();
            return;
        }
        if (progress != null) {
            onCommit.accept(progress);
        }
        synchronized (this) {
            underWay--;
            committedPosition = Math.max(committedPosition, progress == null ? -1 : progress.position());
            notifyAll();
        }
    }

    /** False at the end. */
    private synchronized boolean awaitRoom(boolean andWork) throws InterruptedIOException {
        try {
            while (!ended.isDone() && (underWay >= MAX_UNDER_WAY || (andWork && waiting.isEmpty()))) {
                wait();
            }
            return !ended.isDone();
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }
}
