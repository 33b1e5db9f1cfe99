package io.turnout.cluster.internal.log;

import io.turnout.broker.BrokerConfig;
import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.journal.Recovery;
import io.turnout.broker.internal.server.Server;
import io.turnout.broker.internal.store.FileJournal;
import io.turnout.broker.internal.store.Snapshot;
import io.turnout.broker.internal.store.StoreCopy;
import io.turnout.broker.internal.store.StoreFollower;
import io.turnout.broker.internal.store.record.AppliedEntry;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** This node's store, as the committed entries of the log have made it. One thread at a time applies them. */
public final class Replica implements Closeable {
    /** Applying waits while the store's writer is this far behind. */
    private static final int MAX_UNWRITTEN_BYTES = 32 << 20;

    private final FileJournal store;
    private final StoreFollower follower;
    private final Semaphore room = new Semaphore(MAX_UNWRITTEN_BYTES);
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final boolean hadData;
    private List<ByteBuffer> unfinished = new ArrayList<>();
    private volatile AppliedEntry applied;
    private volatile boolean lowOnDisk;
    private volatile Runnable onWritten = () -> {};

    private Replica(FileJournal store) {
        this.store = store;
        this.follower = store.follower();
        this.applied = follower.syncedEntry();
        this.hadData = !follower.isEmpty();
        store.start(Runnable::run, new StoreEvents());
    }

    /** Locks and recovers the folder, after installing any copy that has been accepted for it. */
    public static Replica open(Path directory, BrokerConfig config) throws IOException {
        StoreCopy.finish(directory);
        return new Replica(Server.openStore(directory, config));
    }

    public AppliedEntry applied() {
        return applied;
    }

    public AppliedEntry synced() {
        return follower.syncedEntry();
    }

    /** Whether it holds anything that a client or an administrator made. */
    public boolean hasData() {
        return hadData || applied.index() >= 0;
    }

    public boolean isLowOnDisk() {
        return lowOnDisk;
    }

    /** Makes the store part of a new cluster, or of none. */
    public void assignTo(AppliedEntry start) throws IOException {
        follower.apply(List.of(), start, () -> {});
        sync();
        applied = start;
    }

    public void sync() throws IOException {
        await(follower::sync);
    }

    /** A copy of the store with all that has been applied. The caller closes it. */
    public Snapshot snapshot() throws IOException {
        CompletableFuture<Snapshot> taken = new CompletableFuture<>();
        await(done -> store.snapshot(snapshot -> {
            taken.complete(snapshot);
            done.run();
        }));
        return taken.join();
    }

    public void checkSound() throws IOException {
        if (failure.isDone()) {
            Throwable cause = failure.join();
            throw new IOException("The node stopped after a failure: " + cause, cause);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            store.close();
        } finally {
            fail(new IOException("the store is closed"));
        }
    }

    void apply(long term, long index, ByteString bytes) throws IOException {
        checkSound();
        Entry entry = Entry.parse(bytes);
        if (entry.opens()) {
            unfinished = new ArrayList<>();
        }
        unfinished.add(entry.payload());
        if (entry.commits()) {
            List<ByteBuffer> group = unfinished;
            unfinished = new ArrayList<>();
            int share = (int)
                    Math.min(group.stream().mapToLong(ByteBuffer::remaining).sum(), MAX_UNWRITTEN_BYTES);
            room.acquireUninterruptibly(share);
            AppliedEntry next = new AppliedEntry(applied.cluster(), term, index, entry.format());
            follower.apply(group, next, () -> room.release(share));
            applied = next;
        }
    }

    void fail(Throwable cause) {
        if (failure.complete(cause)) {
            room.release(MAX_UNWRITTEN_BYTES);
        }
    }

    /** For the leader's core, to park and read back messages. */
    FileJournal store() {
        return store;
    }

    /** The task runs on the store's writer, when what a core has parked has left memory. */
    void onWritten(Runnable task) {
        onWritten = task;
    }

    void replay(Recovery recovery) throws IOException {
        await(done -> follower.replay(recovery, done));
    }

    void dropSpilled() {
        follower.dropSpilled();
    }

    /** Starts work for the store's writer, and waits until it calls back or the store fails. */
    private void await(Consumer<Runnable> work) throws IOException {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        work.accept(() -> done.complete(true));
        CompletableFuture.anyOf(done, failure).join();
        checkSound();
    }

    private final class StoreEvents implements Journal.Listener {
        @Override
        public void committed(long position) {
            onWritten.run();
        }

        @Override
        public void written() {
            onWritten.run();
        }

        @Override
        public void diskAlarm(boolean raised) {
            lowOnDisk = raised;
        }

        @Override
        public void failed(Throwable cause) {
            fail(cause);
        }
    }
}
