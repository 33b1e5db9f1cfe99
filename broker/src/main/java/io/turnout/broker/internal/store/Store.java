package io.turnout.broker.internal.store;

import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.log.DamagedStoreException;
import io.turnout.broker.internal.store.log.LogAppender;
import io.turnout.broker.internal.store.log.LogPosition;
import io.turnout.broker.internal.store.log.LogScan;
import io.turnout.broker.internal.store.log.LogScanner;
import io.turnout.broker.internal.store.log.Segments;
import io.turnout.broker.internal.store.log.StoreIdentity;
import io.turnout.broker.internal.store.record.MessageReader;
import io.turnout.broker.internal.store.state.BatchApplier;
import io.turnout.broker.internal.store.state.Checkpoint;
import io.turnout.broker.internal.store.state.DurableState;
import java.io.IOException;
import java.util.Set;
import java.util.function.Supplier;

/** A recovered store: its log, and the state that the log has been applied to. */
record Store(Disk disk, StoreIdentity identity, LogAppender log, DurableState state, MessageReader reader) {
    /** Creates or recovers the store in a locked folder. Nothing is changed until all of it has been accepted. */
    static Store open(Disk disk, Supplier<StoreIdentity> newIdentity) throws IOException {
        if (isVacant(disk)) {
            Segments.prepare(disk, LogPosition.START.segment(), 0);
            newIdentity.get().write(disk);
        }
        StoreIdentity identity = StoreIdentity.read(disk);
        DurableState state = new DurableState();
        LogPosition from =
                hasCheckpoint(disk) ? Checkpoint.read(disk, Checkpoint.FILE, identity, state) : LogPosition.START;
        LogScan scan = LogScanner.scan(disk, identity, from, new BatchApplier(disk, state));
        if (scan.damage() != null) {
            throw new DamagedStoreException(disk, scan.damage());
        }
        state.dropSpilled();
        Set<String> files = disk.list();
        for (long segment : state.messages().liveSegments()) {
            if (!files.contains(Segments.name(segment))) {
                throw new DamagedStoreException(disk, Segments.name(segment) + " is missing");
            }
        }
        return new Store(
                disk, identity, LogAppender.resume(disk, identity, scan), state, new MessageReader(disk, identity));
    }

    /** Whether the folder holds no store, or only the start of one that a crash cut short. */
    static boolean isVacant(Disk disk) throws IOException {
        return !disk.list().contains(StoreIdentity.FILE)
                && !hasCheckpoint(disk)
                && Segments.sizes(disk).values().stream().allMatch(size -> size == 0);
    }

    static boolean hasCheckpoint(Disk disk) throws IOException {
        Set<String> files = disk.list();
        return files.contains(Checkpoint.FILE) || files.contains(Checkpoint.COPY);
    }
}
