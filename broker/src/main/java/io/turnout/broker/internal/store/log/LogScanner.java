package io.turnout.broker.internal.store.log;

import io.turnout.broker.internal.store.disk.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads the log to its end, changing nothing. The log ends at the first batch that is not whole or not next. If a later
 * header says that this batch had been synced, that is damage. Otherwise it is the tear that a crash may leave.
 */
public final class LogScanner {
    private final Disk disk;
    private final StoreIdentity identity;
    private final NavigableMap<Long, Long> sizes;
    private final Visitor visitor;
    private final Deque<LogPosition> unwitnessed = new ArrayDeque<>();
    private LogPosition next;
    private LogPosition end;
    private long bytes;
    private long lastSequenceWithRecords;
    private boolean lacksWitness;
    private @Nullable String damage;

    private LogScanner(Disk disk, StoreIdentity identity, LogPosition from, Visitor visitor) throws IOException {
        this.disk = disk;
        this.identity = identity;
        this.sizes = Segments.sizes(disk);
        this.visitor = visitor;
        this.next = from;
        this.end = from;
    }

    public static LogScan scan(Disk disk, StoreIdentity identity, LogPosition from, Visitor visitor)
            throws IOException {
        return new LogScanner(disk, identity, from, visitor).run();
    }

    private LogScan run() throws IOException {
        if (sizes.getOrDefault(next.segment(), -1L) < next.offset()) {
            return new LogScan(end, end.offset(), false, 0, Segments.name(next.segment()) + " is missing or cut short");
        }
        readSegment(next.segment(), next.offset());
        long segment = next.segment();
        while (damage == null && next.equals(end) && segment == next.segment() && sizes.containsKey(segment + 1)) {
            readSegment(++segment, 0);
        }
        // A segment is made only once the log has reached the one before it.
        if (damage == null && next.segment() < sizes.lastKey() && !sizes.containsKey(next.segment() + 1)) {
            damage = Segments.name(next.segment() + 1) + " is missing";
        }
        if (damage == null && isWitnessed()) {
            damage = "batch " + (next.sequence() + 1) + " had been synced, but cannot be read after byte "
                    + next.offset() + " of " + Segments.name(next.segment());
        }
        long unwitnessedOffset = unwitnessed.stream()
                .filter(start -> start.segment() == end.segment())
                .mapToLong(LogPosition::offset)
                .findFirst()
                .orElse(end.offset());
        return new LogScan(end, unwitnessedOffset, lacksWitness, bytes, damage);
    }

    private void readSegment(long segment, long from) throws IOException {
        try (SegmentWindow window = open(segment)) {
            long offset = from;
            while (readBatch(window, segment, offset)) {
                offset = next.offset();
            }
        }
    }

    private boolean readBatch(SegmentWindow window, long segment, long offset) throws IOException {
        BatchHeader header = BatchHeader.parse(window.view(offset, BatchHeader.BYTES));
        if (header == null || !isNext(header, segment, offset)) {
            return false;
        }
        ByteBuffer batch = window.view(offset, header.span());
        if (batch.remaining() < header.span()) {
            return false;
        }
        ByteBuffer payload = batch.slice(BatchHeader.BYTES, header.payloadBytes());
        if (BatchHeader.checksum(payload) != header.payloadChecksum()) {
            return false;
        }
        visitor.batch(payload, segment, offset + BatchHeader.BYTES, header.commits());
        unwitnessed.add(new LogPosition(segment, offset, next.sequence(), next.epoch()));
        while (!unwitnessed.isEmpty() && unwitnessed.getFirst().sequence() < header.syncedSequence()) {
            unwitnessed.removeFirst();
        }
        bytes += header.span();
        next = new LogPosition(segment, offset + header.span(), header.sequence(), header.epoch());
        if (header.payloadBytes() > 0) {
            lastSequenceWithRecords = header.sequence();
        }
        if (header.commits()) {
            end = next;
            lacksWitness = lastSequenceWithRecords > header.syncedSequence();
        }
        return true;
    }

    private boolean isNext(BatchHeader header, long segment, long offset) throws NewerFormatException {
        if (!header.storeId().equals(identity.id())) {
            // Further in, a reused segment may still hold anything that a client once put in a body.
            if (offset == 0) {
                damage = Segments.name(segment) + " belongs to another store";
            }
            return false;
        }
        if (header.version() != StoreIdentity.FORMAT_VERSION) {
            throw new NewerFormatException(disk, "batch " + header.sequence() + " has format " + header.version());
        }
        return header.sequence() == next.sequence() + 1
                && header.epoch() >= next.epoch()
                && header.payloadBytes() >= 0
                && header.payloadBytes() <= identity.maxPayloadBytes();
    }

    private boolean isWitnessed() throws IOException {
        for (long segment : sizes.tailMap(next.segment()).keySet()) {
            try (SegmentWindow window = open(segment)) {
                if (holdsWitness(window, segment == next.segment() ? next.offset() : 0)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean holdsWitness(SegmentWindow window, long from) throws IOException {
        long marker = identity.id().getMostSignificantBits();
        long offset = from;
        while (offset + BatchHeader.BYTES <= window.size()) {
            ByteBuffer piece = window.view(offset, identity.batchBytes());
            int at = 0;
            for (; at + BatchHeader.BYTES <= piece.limit(); at += BatchHeader.ALIGNMENT) {
                if (piece.getLong(at + BatchHeader.STORE_ID_AT) == marker
                        && isWitness(BatchHeader.parse(piece.slice(at, BatchHeader.BYTES)))) {
                    return true;
                }
            }
            offset += Math.max(at, BatchHeader.ALIGNMENT);
        }
        return false;
    }

    private boolean isWitness(@Nullable BatchHeader header) {
        return header != null && header.storeId().equals(identity.id()) && header.syncedSequence() > next.sequence();
    }

    private SegmentWindow open(long segment) throws IOException {
        return new SegmentWindow(disk, segment, sizes.getOrDefault(segment, 0L), identity.batchBytes());
    }

    public interface Visitor {
        /** The offset is where the payload starts in its segment. */
        void batch(ByteBuffer payload, long segment, long offset, boolean commits) throws IOException;
    }
}
