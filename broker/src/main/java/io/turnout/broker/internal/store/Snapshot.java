package io.turnout.broker.internal.store;

import io.turnout.broker.internal.store.disk.DiskFile;
import io.turnout.broker.internal.store.log.CheckedFile;
import io.turnout.broker.internal.store.log.LogPosition;
import io.turnout.broker.internal.store.log.Segments;
import io.turnout.broker.internal.store.log.StoreIdentity;
import io.turnout.broker.internal.store.state.Checkpoint;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A running store at one position: a checkpoint, and the segments that it refers to. The writer takes it, and then any
 * one thread may copy it while the store goes on.
 */
public final class Snapshot implements AutoCloseable {
    private static final int PIECE_BYTES = 256 << 10;

    private final Store store;
    private final Workers workers;
    private final Pins pins;
    private final Checkpoint checkpoint;

    /** How much is wanted of each segment that has yet to be copied. */
    private final NavigableMap<Long, Long> pinned;

    /** The log must be synced, and between groups. */
    Snapshot(Store store, Workers workers, Pins pins) throws IOException {
        LogPosition end = store.log().end();
        this.store = store;
        this.workers = workers;
        this.pins = pins;
        this.checkpoint = new Checkpoint(store.identity(), end, store.state());
        this.pinned = new TreeMap<>(store.log().closedSegments());
        pinned.keySet().retainAll(store.state().messages().liveSegments());
        pinned.put(end.segment(), end.offset());
        pinned.keySet().forEach(pins::pin);
    }

    /** The size of the segments that are left to copy, which are nearly all of an archive. */
    public long segmentBytes() {
        return pinned.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Makes this a backup, which belongs to no cluster. */
    public Snapshot detach() {
        checkpoint.detach();
        return this;
    }

    /** Writes the files of a data folder as a zip archive, whose index comes last. So one cut short does not open. */
    public void writeZip(OutputStream out) throws IOException {
        ZipOutputStream zip = new ZipOutputStream(out);
        // Compressing would take a core from the broker.
        zip.setLevel(Deflater.NO_COMPRESSION);
        zip.putNextEntry(new ZipEntry(StoreIdentity.FILE));
        CheckedFile.write(zip, store.identity()::writeTo);
        zip.putNextEntry(new ZipEntry(Checkpoint.FILE));
        CheckedFile.write(zip, checkpoint::writeTo);
        while (!pinned.isEmpty()) {
            String name = Segments.name(pinned.firstKey());
            zip.putNextEntry(new ZipEntry(name));
            copy(name, pinned.firstEntry().getValue(), zip);
            unpinFirst();
        }
        zip.finish();
    }

    @Override
    public void close() {
        while (!pinned.isEmpty()) {
            unpinFirst();
        }
    }

    private void copy(String name, long bytes, OutputStream out) throws IOException {
        ByteBuffer piece = ByteBuffer.allocate(PIECE_BYTES);
        try (DiskFile file = store.disk().openToRead(name)) {
            for (long at = 0; at < bytes; at += PIECE_BYTES) {
                file.read(piece.clear().limit((int) Math.min(PIECE_BYTES, bytes - at)), at);
                out.write(piece.array(), 0, piece.position());
            }
        }
    }

    private void unpinFirst() {
        long segment = pinned.pollFirstEntry().getKey();
        workers.onWriter(() -> pins.unpin(segment));
    }
}
