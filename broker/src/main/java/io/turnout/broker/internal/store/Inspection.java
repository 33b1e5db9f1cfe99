package io.turnout.broker.internal.store;

import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.disk.DiskFile;
import io.turnout.broker.internal.store.disk.FileDisk;
import io.turnout.broker.internal.store.log.BatchHeader;
import io.turnout.broker.internal.store.log.CheckedFile;
import io.turnout.broker.internal.store.log.DamagedStoreException;
import io.turnout.broker.internal.store.log.LogPosition;
import io.turnout.broker.internal.store.log.LogScan;
import io.turnout.broker.internal.store.log.LogScanner;
import io.turnout.broker.internal.store.log.Segments;
import io.turnout.broker.internal.store.log.StoreIdentity;
import io.turnout.broker.internal.store.record.MessageReader;
import io.turnout.broker.internal.store.record.StoredMessage;
import io.turnout.broker.internal.store.state.BatchApplier;
import io.turnout.broker.internal.store.state.Checkpoint;
import io.turnout.broker.internal.store.state.DurableState;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Reads as much of a store as can be trusted, every live message included, and notes what cannot. It changes nothing. */
final class Inspection {
    private static final int SLICE_BYTES = 4 << 20;

    final List<String> problems = new ArrayList<>();
    /** The files that hold something which repair would drop or replace. */
    final Set<String> affectedFiles = new TreeSet<>();

    final Roaring64NavigableMap lostMessages = new Roaring64NavigableMap();
    final DurableState state = new DurableState();
    final NavigableMap<Long, Long> segments;
    final StoreIdentity identity;
    final LogScan scan;
    long soundMessages;

    private final Disk disk;

    Inspection(Disk disk) throws IOException {
        this.disk = disk;
        segments = Segments.sizes(disk);
        identity = readIdentity();
        scan = LogScanner.scan(disk, identity, readCheckpoint(), new BatchApplier(disk, state));
        if (scan.damage() != null) {
            problems.add(scan.damage());
            segments.tailMap(scan.end().segment()).keySet().forEach(cut -> affectedFiles.add(Segments.name(cut)));
        }
        state.dropSpilled();
        MessageReader reader = new MessageReader(disk, identity);
        for (long segment : new TreeSet<>(state.messages().liveSegments())) {
            readMessages(reader, segment);
        }
    }

    /** Locks a folder that must already hold a store, and acts on what is found in it. */
    static <T> T of(Path directory, Action<T> action) throws IOException {
        try {
            Disk disk = FileDisk.existing(directory);
            if (Store.isVacant(disk)) {
                throw new IOException("The folder " + disk + " holds no Turnout store. Check the path.");
            }
            try (Closeable lock = disk.lock()) {
                return action.on(disk, new Inspection(disk));
            }
        } catch (FileSystemException e) {
            throw FileDisk.explain(directory, e);
        }
    }

    private StoreIdentity readIdentity() throws IOException {
        try {
            return StoreIdentity.read(disk);
        } catch (DamagedStoreException e) {
            note(StoreIdentity.FILE, e);
        }
        for (long segment : segments.keySet()) {
            ByteBuffer first = ByteBuffer.allocate(BatchHeader.BYTES);
            try (DiskFile file = disk.openToRead(Segments.name(segment))) {
                file.read(first, 0);
            }
            BatchHeader header = BatchHeader.parse(first.flip());
            if (header != null) {
                return new StoreIdentity(header.storeId(), StoreIdentity.STANDARD_BATCH_BYTES);
            }
        }
        return Store.hasCheckpoint(disk)
                ? CheckedFile.read(disk, Checkpoint.FILE, StoreIdentity::readFrom)
                : StoreIdentity.random();
    }

    private LogPosition readCheckpoint() throws IOException {
        if (!Store.hasCheckpoint(disk)) {
            return wholeLog();
        }
        LogPosition position = readCheckpoint(Checkpoint.FILE, state);
        // A crash can come between writing the first checkpoint and its copy.
        if (disk.list().contains(Checkpoint.COPY)) {
            LogPosition copied = readCheckpoint(Checkpoint.COPY, position == null ? state : new DurableState());
            position = position == null ? copied : position;
        }
        return position == null ? wholeLog() : position;
    }

    private @Nullable LogPosition readCheckpoint(String name, DurableState into) throws IOException {
        try {
            return Checkpoint.read(disk, name, identity, into);
        } catch (DamagedStoreException e) {
            note(name, e);
            return null;
        }
    }

    private LogPosition wholeLog() throws IOException {
        if (!segments.isEmpty() && segments.firstKey() != LogPosition.START.segment()) {
            throw new IOException("The data folder " + disk + " cannot be repaired: it has no sound checkpoint, and the"
                    + " start of its log is gone. Nothing was changed. Restore a backup.");
        }
        return LogPosition.START;
    }

    private void readMessages(MessageReader reader, long segment) throws IOException {
        long lostBefore = lostMessages.getLongCardinality();
        List<StoredMessage> slice = state.messages().residents(segment, Long.MIN_VALUE, SLICE_BYTES);
        while (!slice.isEmpty()) {
            boolean sound = canRead(reader, slice);
            for (StoredMessage stored : slice) {
                if (sound || (segments.containsKey(segment) && canRead(reader, List.of(stored)))) {
                    soundMessages++;
                } else {
                    lostMessages.addLong(stored.id());
                }
            }
            slice = state.messages()
                    .residents(segment, slice.get(slice.size() - 1).id(), SLICE_BYTES);
        }
        long lost = lostMessages.getLongCardinality() - lostBefore;
        if (lost > 0) {
            String name = Segments.name(segment);
            problems.add(name + (segments.containsKey(segment) ? " is damaged" : " is missing") + ", and " + lost
                    + " of its messages cannot be read");
            affectedFiles.add(name);
        }
    }

    /** A record larger than a batch is only streamed, so that a check never needs its size in memory. */
    private static boolean canRead(MessageReader reader, List<StoredMessage> messages) throws IOException {
        try {
            reader.read(
                    messages.stream().filter(stored -> !reader.isSplit(stored)).toList());
            for (StoredMessage split : messages.stream().filter(reader::isSplit).toList()) {
                reader.stream(split, (same, piece) -> {});
            }
            return true;
        } catch (DamagedStoreException e) {
            return false;
        }
    }

    private void note(String file, DamagedStoreException damage) {
        problems.add(damage.problem());
        affectedFiles.add(file);
    }

    interface Action<T> {
        T on(Disk disk, Inspection found) throws IOException;
    }
}
