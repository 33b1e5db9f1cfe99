package io.turnout.broker.internal.store;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.journal.Recovery;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.disk.FileDisk;
import io.turnout.broker.internal.store.log.StoreIdentity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The journal in a real folder, on threads of its own. */
public final class FileJournal implements DurableJournal {
    private final ExecutorService reader = Executors.newSingleThreadExecutor(task -> daemon(task, "reader"));
    private final ExecutorService maintainer = Executors.newSingleThreadExecutor(task -> daemon(task, "maintainer"));
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final Thread writer = daemon(this::runWriter, "writer");
    private final SteppedJournal journal;
    private volatile boolean woken;
    private volatile boolean closing;

    private FileJournal(Disk disk, StoreSettings settings) throws IOException {
        journal = SteppedJournal.open(
                disk,
                StoreIdentity::random,
                settings,
                new SteppedJournal.Threads(reader, maintainer, this::wakeWriter),
                InstantSource.system());
    }

    /** Locks the folder, creating it if need be, and recovers its store. The message of a failure is meant for users. */
    public static FileJournal open(Path directory, StoreSettings settings) throws IOException {
        try {
            return new FileJournal(FileDisk.createIfMissing(directory), settings);
        } catch (FileSystemException e) {
            throw FileDisk.explain(directory, e);
        }
    }

    @Override
    public void replay(Recovery recovery) {
        try {
            journal.replay(recovery);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public void start(Executor core, Listener listener) {
        journal.start(core, listener);
        writer.start();
    }

    @Override
    public long append(LogRecord record) {
        return journal.append(record);
    }

    @Override
    public long append(List<LogRecord> records) {
        return journal.append(records);
    }

    @Override
    public long position() {
        return journal.position();
    }

    @Override
    public void flush(long awaitedPosition) {
        journal.flush(awaitedPosition);
    }

    @Override
    public long pendingBytes() {
        return journal.pendingBytes();
    }

    @Override
    public boolean readable() {
        return journal.readable();
    }

    @Override
    public void read(long[] messageIds, Consumer<List<Message>> whenRead) {
        journal.read(messageIds, whenRead);
    }

    /** The way in for a cluster. */
    public StoreFollower follower() {
        return new StoreFollower(journal);
    }

    @Override
    public void snapshot(Consumer<Snapshot> whenTaken) {
        journal.snapshot(whenTaken);
    }

    /** Once the core has stopped: writes and syncs every append, ends the threads and unlocks the folder. */
    @Override
    public synchronized void close() throws IOException {
        if (closing) {
            return;
        }
        closing = true;
        journal.silence();
        wakeWriter();
        join(writer);
        reader.shutdown();
        maintainer.shutdown();
        threads.forEach(FileJournal::join);
        journal.close();
    }

    private void wakeWriter() {
        woken = true;
        LockSupport.unpark(writer);
    }

    private void runWriter() {
        long origin = System.nanoTime();
        while (!closing) {
            woken = false;
            long nowMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - origin);
            long dueMillis = journal.step(nowMillis);
            // An interrupt means nothing here, but left set it would turn parking into spinning. The flag is needed
            // because a lock that the step waited for may have used up the permit of a wake-up.
            Thread.interrupted();
            if (!woken && !closing) {
                LockSupport.parkNanos(this, TimeUnit.MILLISECONDS.toNanos(dueMillis - nowMillis));
            }
        }
    }

    private Thread daemon(Runnable task, String role) {
        Thread thread = new Thread(task, "turnout-store-" + role);
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    }

    private static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
