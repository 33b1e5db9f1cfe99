package io.turnout.broker.internal.store.log;

import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The end of the log. A segment is synced before the next is written, and a group stays within one. Until a spare
 * segment is offered the current one just grows, so appending never waits for one.
 */
public final class LogAppender implements Closeable {
    private final Disk disk;
    private final StoreIdentity identity;
    private final NavigableMap<Long, Long> closedSegments;
    private final long epoch;
    private DiskFile file;
    private long segment;
    private long offset;
    private long preparedBytes;
    private long spareBytes;
    private long sequence;
    private long syncedSequence;
    private long unwitnessedSequence;
    private long appendedBytes;
    private boolean inGroup;

    private LogAppender(Disk disk, StoreIdentity identity, LogScan scan) throws IOException {
        this.disk = disk;
        this.identity = identity;
        LogPosition end = scan.end();
        this.closedSegments = new TreeMap<>(Segments.sizes(disk).headMap(end.segment()));
        this.epoch = end.epoch() + 1;
        this.segment = end.segment();
        this.offset = end.offset();
        this.preparedBytes = offset;
        this.sequence = end.sequence();
        this.syncedSequence = sequence;
        this.unwitnessedSequence = scan.lacksWitness() ? sequence : 0;
        this.appendedBytes = scan.bytes();
        this.file = disk.openToWrite(Segments.name(segment));
    }

    /** Trims whatever follows the end that a scan found, and makes all before it durable. */
    public static LogAppender resume(Disk disk, StoreIdentity identity, LogScan scan) throws IOException {
        LogPosition end = scan.end();
        disk.delete(CheckedFile.DRAFT);
        disk.syncFolder();
        // One at a time from the last, so that no power cut leaves a gap, which would pass for a lost segment.
        for (long later : Segments.sizes(disk).tailMap(end.segment(), false).descendingKeySet()) {
            disk.delete(Segments.name(later));
            disk.syncFolder();
        }
        try (DiskFile last = disk.openToWrite(Segments.name(end.segment()))) {
            last.truncate(end.offset());
        }
        secure(disk, identity, scan);
        return new LogAppender(disk, identity, scan);
    }

    /** Makes all that a scan has read durable. */
    public static void secure(Disk disk, StoreIdentity identity, LogScan scan) throws IOException {
        LogPosition end = scan.end();
        try (DiskFile last = disk.openToWrite(Segments.name(end.segment()))) {
            // After a failed sync the page cache can hold clean pages that never reached the disk. Writing them again
            // is the only way to have the next sync take them.
            for (long at = scan.unwitnessedOffset(); at < end.offset(); at += identity.batchBytes()) {
                ByteBuffer piece = ByteBuffer.allocate((int) Math.min(identity.batchBytes(), end.offset() - at));
                last.read(piece, at);
                last.write(piece.flip(), at);
            }
            last.sync();
        }
    }

    /** Writes a batch from a {@link BatchBuilder}, and returns the offset of its payload in {@link #segment}. */
    public long append(ByteBuffer batch, boolean commits) throws IOException {
        int end = batch.limit();
        if (!inGroup && hasSpare() && offset + end > preparedBytes && offset > preparedBytes / 4 * 3) {
            roll();
        }
        int payloadBytes = end - BatchHeader.BYTES;
        BatchHeader header = new BatchHeader(
                identity.id(),
                ++sequence,
                epoch,
                syncedSequence,
                payloadBytes,
                BatchHeader.checksum(batch.slice(BatchHeader.BYTES, payloadBytes)),
                StoreIdentity.FORMAT_VERSION,
                commits);
        header.writeTo(batch);
        ByteBuffer padded = batch.duplicate().limit(header.span());
        for (int at = end; at < padded.limit(); at++) {
            padded.put(at, (byte) 0);
        }
        file.write(padded, offset);
        long payloadOffset = offset + BatchHeader.BYTES;
        offset += header.span();
        appendedBytes += header.span();
        inGroup = !commits;
        if (payloadBytes > 0) {
            unwitnessedSequence = sequence;
        } else if (unwitnessedSequence <= syncedSequence) {
            unwitnessedSequence = 0;
        }
        return payloadOffset;
    }

    public void sync() throws IOException {
        if (!isSynced()) {
            file.sync();
            syncedSequence = sequence;
        }
    }

    public boolean isSynced() {
        return syncedSequence == sequence;
    }

    /** Whether no header says yet that the last records were synced, so that damage to them would pass for a tear. */
    public boolean lacksWitness() {
        return unwitnessedSequence != 0;
    }

    private void roll() throws IOException {
        sync();
        file.close();
        closedSegments.put(segment, Math.max(offset, preparedBytes));
        file = disk.openToWrite(Segments.name(++segment));
        offset = 0;
        preparedBytes = spareBytes;
        spareBytes = 0;
    }

    /** Gives back what was prepared beyond this size, and leaves a larger segment so that it can be reclaimed. */
    public void shrinkTo(long bytes) throws IOException {
        if (spareBytes > bytes) {
            try (DiskFile spare = disk.openToWrite(Segments.name(segment + 1))) {
                spare.truncate(bytes);
            }
            spareBytes = bytes;
        }
        if (hasSpare() && offset > 0 && Math.max(offset, preparedBytes) > bytes) {
            file.truncate(offset);
            preparedBytes = offset;
            roll();
        }
    }

    public boolean hasSpare() {
        return spareBytes > 0;
    }

    /** Says that the segment after the current one has been prepared. */
    public void offerSpare(long bytes) {
        spareBytes = bytes;
    }

    public long segment() {
        return segment;
    }

    public LogPosition end() {
        return new LogPosition(segment, offset, sequence, epoch);
    }

    /** The bytes of log since the checkpoint that the store was opened from. */
    public long appendedBytes() {
        return appendedBytes;
    }

    /** The size of each segment before the current one, by number. */
    public Map<Long, Long> closedSegments() {
        return Collections.unmodifiableMap(closedSegments);
    }

    public void forget(long closedSegment) {
        closedSegments.remove(closedSegment);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
