package io.turnout.broker.internal.store;

import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.journal.Recovery;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.log.LogAppender;
import io.turnout.broker.internal.store.log.StoreIdentity;
import io.turnout.broker.internal.store.record.StoredMessage;
import java.io.Closeable;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The whole journal, without threads or clocks. The core calls the methods of {@link Journal}, and whoever plays the
 * writer calls {@link #step}.
 */
public final class SteppedJournal implements Journal, Closeable {
    private static final int MAX_HEAD_BYTES_PER_READ = 4 << 20;

    /** A writer that has just had work looks for more this soon, so settlements alone need not wake it. */
    private static final long LINGER_MILLIS = 5;

    private final Store store;
    private final Closeable lock;
    private final Threads threads;
    private final Workers workers;
    private final LogWriter writer;
    private final Housekeeping housekeeping;
    private final Queue<Handover> handovers = new ConcurrentLinkedQueue<>();
    private final AtomicLong writtenBytes = new AtomicLong();
    private volatile @Nullable Audience audience;
    private volatile boolean lingering;

    // The core's.
    private List<List<LogRecord>> groups = new ArrayList<>();
    private List<Read> reads = new ArrayList<>();
    private long position;
    private long awaitedPosition;
    private long appendedBytes;
    private long handedOverBytes;

    // The writer's.
    private @Nullable Throwable failure;

    private SteppedJournal(
            Store store, Closeable lock, StoreSettings settings, Threads threads, InstantSource wallClock) {
        this.store = store;
        this.lock = lock;
        this.threads = threads;
        this.workers = new Workers(threads);
        this.writer = new LogWriter(store, committed -> tell(listener -> listener.committed(committed)));
        DiskAlarm alarm = new DiskAlarm(
                store.disk(), settings.diskReserveBytes(), raised -> tell(listener -> listener.diskAlarm(raised)));
        this.housekeeping = new Housekeeping(store, settings, workers, writer, alarm, wallClock);
    }

    /**
     * Locks the folder and recovers its store.
     *
     * @param newIdentity asked only if there is no store yet
     * @param wallClock says which marks have expired
     */
    public static SteppedJournal open(
            Disk disk,
            Supplier<StoreIdentity> newIdentity,
            StoreSettings settings,
            Threads threads,
            InstantSource wallClock)
            throws IOException {
        Closeable lock = disk.lock();
        try {
            return new SteppedJournal(Store.open(disk, newIdentity), lock, settings, threads, wallClock);
        } catch (IOException | RuntimeException | Error e) {
            lock.close();
            throw e;
        }
    }

    /** Only before the first step, or in a task that is {@link #inLine}. */
    public void replay(Recovery recovery) throws IOException {
        store.state().replay(recovery, store.reader());
    }

    public void start(Executor core, Listener listener) {
        audience = new Audience(core, listener);
    }

    @Override
    public long append(LogRecord record) {
        return append(List.of(record));
    }

    @Override
    public long append(List<LogRecord> records) {
        List<LogRecord> group = List.copyOf(records);
        for (LogRecord record : group) {
            appendedBytes += record.messageBytes();
        }
        groups.add(group);
        return ++position;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void flush(long awaited) {
        long bounded = Math.min(awaited, position);
        if (groups.isEmpty() && reads.isEmpty() && bounded <= awaitedPosition) {
            return;
        }
        boolean urgent = bounded > awaitedPosition || !reads.isEmpty() || appendedBytes > handedOverBytes;
        awaitedPosition = Math.max(awaitedPosition, bounded);
        handovers.add(new Handover(groups, reads, awaitedPosition, appendedBytes - handedOverBytes, null));
        handedOverBytes = appendedBytes;
        groups = new ArrayList<>();
        reads = new ArrayList<>();
        if (urgent || !lingering) {
            threads.wakeWriter().run();
        }
    }

    @Override
    public long pendingBytes() {
        return appendedBytes - writtenBytes.get();
    }

    @Override
    public boolean readable() {
        return true;
    }

    @Override
    public void read(long[] messageIds, Consumer<List<Message>> whenRead) {
        reads.add(new Read(messageIds.clone(), whenRead));
        flush(awaitedPosition);
    }

    /** From any thread. The writer calls back with a snapshot that holds all that has been handed to it. */
    public void snapshot(Consumer<Snapshot> whenTaken) {
        inLine(() -> {
            writer.cut();
            writer.sync();
            whenTaken.accept(new Snapshot(store, workers, housekeeping.pins()));
        });
    }

    /** From any thread. The writer takes the task after all that has been handed to it, and before all that follows. */
    void inLine(Workers.Task task) {
        handovers.add(new Handover(new ArrayList<>(), List.of(), 0, 0, task));
        if (!lingering) {
            threads.wakeWriter().run();
        }
    }

    /** Only for a task that is {@link #inLine}. */
    LogWriter writer() {
        return writer;
    }

    /** Only for a task that is {@link #inLine}, or before the first step. */
    Store store() {
        return store;
    }

    /**
     * Does one turn of the writer's work.
     *
     * @param nowMillis from a clock that never goes back
     * @return when to step again, unless the writer is woken first
     */
    public long step(long nowMillis) {
        if (failure != null) {
            handovers.clear();
            return Long.MAX_VALUE;
        }
        try {
            boolean appended = writeHandovers(nowMillis);
            workers.runOutcomes();
            long reviewAtMillis = housekeeping.step(nowMillis, appended);
            long dueMillis = Math.min(reviewAtMillis, writer.endTurn());
            return lingering ? Math.min(dueMillis, nowMillis + LINGER_MILLIS) : dueMillis;
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
            workers.stop();
            tell(listener -> listener.failed(e));
            return Long.MAX_VALUE;
        }
    }

    private boolean writeHandovers(long nowMillis) throws IOException {
        // Before the queue is read, so that a handover is either taken now or comes with a wake-up.
        lingering = false;
        List<Handover> turn = new ArrayList<>();
        for (Handover handover = handovers.poll(); handover != null; handover = handovers.poll()) {
            turn.add(handover);
        }
        lingering = !turn.isEmpty();
        long awaited = 0;
        for (Handover handover : turn) {
            awaited = Math.max(awaited, handover.awaitedPosition());
        }
        writer.beginTurn(nowMillis, awaited);
        boolean appended = false;
        long bytes = 0;
        for (Handover handover : turn) {
            for (List<LogRecord> group : handover.groups()) {
                writer.add(group);
                appended = true;
            }
            handover.groups().clear();
            Workers.Task task = handover.task();
            if (task != null) {
                task.run();
                appended = true;
            }
            bytes += handover.messageBytes();
        }
        writtenBytes.addAndGet(bytes);
        long committed = writer.committedPosition();
        writer.endTurn();
        if (bytes > 0 && writer.committedPosition() == committed) {
            tell(Listener::written);
        }
        turn.forEach(handover -> handover.reads().forEach(this::startRead));
        return appended;
    }

    private void startRead(Read read) {
        List<StoredMessage> places = new ArrayList<>(read.messageIds().length);
        long headBytes = 0;
        for (long id : read.messageIds()) {
            StoredMessage stored = store.state().messages().find(id);
            if (stored != null && headBytes < MAX_HEAD_BYTES_PER_READ) {
                places.add(stored);
                headBytes += stored.headBytes();
            }
        }
        workers.read(() -> {
            List<Message> messages = store.reader().read(places);
            tell(listener -> read.whenRead().accept(messages));
        });
    }

    private void tell(Consumer<Listener> news) {
        Audience told = audience;
        if (told != null) {
            try {
                told.core().execute(() -> news.accept(told.listener()));
            } catch (RejectedExecutionException coreHasStopped) {
                audience = null;
            }
        }
    }

    /** Tells the core nothing more and starts no more background work, as the first step of closing. */
    void silence() {
        audience = null;
        workers.stop();
    }

    /** Writes and syncs every append, unless the journal has failed. The core, writer and workers must have stopped. */
    @Override
    public void close() throws IOException {
        silence();
        try (lock;
                LogAppender log = store.log()) {
            if (failure == null) {
                flush(position);
                writeHandovers(0);
                writer.finish();
            }
        }
    }

    /**
     * Who does the work besides the core.
     *
     * @param reader runs cold reads, one at a time and in order
     * @param maintainer runs housekeeping, one task at a time and in order
     * @param wakeWriter called, from any thread, when there is reason to step
     */
    public record Threads(Executor reader, Executor maintainer, Runnable wakeWriter) {}

    private record Audience(Executor core, Listener listener) {}

    private record Handover(
            List<List<LogRecord>> groups,
            List<Read> reads,
            long awaitedPosition,
            long messageBytes,
            Workers.@Nullable Task task) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and IDs stay unboxed.
    private record Read(long[] messageIds, Consumer<List<Message>> whenRead) {}
}
