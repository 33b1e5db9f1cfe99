package io.turnout.broker.internal.store.record;

import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.disk.DiskFile;
import io.turnout.broker.internal.store.log.DamagedStoreException;
import io.turnout.broker.internal.store.log.Segments;
import io.turnout.broker.internal.store.log.StoreIdentity;
import io.turnout.internal.amqp.AmqpException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32C;

/** Reads message records back, checking each. It keeps no file open, so any thread may use it at any time. */
public final class MessageReader {
    /** Reading over a gap of this size costs less than another call would. */
    private static final int MAX_GAP_BYTES = 16 << 10;

    private static final Comparator<StoredMessage> LOG_ORDER =
            Comparator.comparingLong(StoredMessage::segment).thenComparingLong(StoredMessage::offset);

    private final Disk disk;
    private final StoreIdentity identity;

    public MessageReader(Disk disk, StoreIdentity identity) {
        this.disk = disk;
        this.identity = identity;
    }

    /** Returns the messages in the order asked. */
    public List<Message> read(List<StoredMessage> wanted) throws IOException {
        Map<Long, Message> byId = new HashMap<>();
        List<StoredMessage> whole = new ArrayList<>();
        for (StoredMessage stored : wanted) {
            if (isSplit(stored)) {
                byId.put(stored.id(), readSplit(stored));
            } else {
                whole.add(stored);
            }
        }
        readRecords(whole, (stored, record) -> {
            byte[] body = new byte[stored.bodyBytes()];
            record.get(stored.headBytes(), body);
            byId.put(stored.id(), parse(stored, record, body));
        });
        return wanted.stream()
                .map(stored -> Objects.requireNonNull(byId.get(stored.id())))
                .toList();
    }

    /** Whether the record lies in more than one batch. */
    public boolean isSplit(StoredMessage stored) {
        return stored.recordBytes() > identity.maxPayloadBytes();
    }

    /** Visits records that are not split, in log order, with one read for each run of neighbours. */
    public void readRecords(List<StoredMessage> wanted, Visitor visitor) throws IOException {
        List<StoredMessage> sorted = wanted.stream().sorted(LOG_ORDER).toList();
        ByteBuffer buffer = ByteBuffer.allocate(0);
        int from = 0;
        while (from < sorted.size()) {
            long segment = sorted.get(from).segment();
            try (DiskFile file = open(segment)) {
                while (from < sorted.size() && sorted.get(from).segment() == segment) {
                    int to = endOfRun(sorted, from);
                    buffer = readRun(file, sorted.subList(from, to), buffer, visitor);
                    from = to;
                }
            }
        }
    }

    private int endOfRun(List<StoredMessage> sorted, int from) {
        StoredMessage first = sorted.get(from);
        int to = from + 1;
        while (to < sorted.size()
                && sorted.get(to).segment() == first.segment()
                && sorted.get(to).offset() - end(sorted.get(to - 1)) <= MAX_GAP_BYTES
                && end(sorted.get(to)) - first.offset() <= identity.batchBytes() / 2) {
            to++;
        }
        return to;
    }

    private ByteBuffer readRun(DiskFile file, List<StoredMessage> run, ByteBuffer reusable, Visitor visitor)
            throws IOException {
        StoredMessage last = run.get(run.size() - 1);
        long start = run.get(0).offset();
        int length = (int) (end(last) - start);
        ByteBuffer buffer = length <= reusable.capacity() ? reusable : ByteBuffer.allocate(length);
        fill(file, buffer.clear().limit(length), start, last);
        for (StoredMessage stored : run) {
            ByteBuffer record = buffer.slice((int) (stored.offset() - start), stored.recordBytes());
            RecordCheck check = new RecordCheck(stored);
            check.add(record);
            check.finish();
            visitor.accept(stored, record);
        }
        return buffer;
    }

    /** Visits a record of any size piece by piece. Damage is reported before the last piece is. */
    public void stream(StoredMessage stored, Visitor visitor) throws IOException {
        ByteBuffer piece = ByteBuffer.allocate(Math.min(stored.recordBytes(), identity.maxPayloadBytes()));
        RecordCheck check = new RecordCheck(stored);
        try (DiskFile file = open(stored.segment())) {
            int remaining = stored.recordBytes();
            for (long offset = stored.offset(); remaining > 0; offset += identity.batchBytes()) {
                fill(file, piece.clear().limit(Math.min(remaining, piece.capacity())), offset, stored);
                check.add(piece.flip());
                remaining -= piece.remaining();
                if (remaining == 0) {
                    check.finish();
                }
                visitor.accept(stored, piece);
            }
        }
    }

    private Message readSplit(StoredMessage stored) throws IOException {
        ByteBuffer head = ByteBuffer.allocate(stored.headBytes());
        ByteBuffer body = ByteBuffer.allocate(stored.bodyBytes());
        stream(stored, (same, piece) -> {
            int headPart = Math.min(head.remaining(), piece.remaining());
            head.put(piece.slice(0, headPart));
            body.put(piece.position(headPart));
        });
        return parse(stored, head.flip(), body.array());
    }

    private Message parse(StoredMessage stored, ByteBuffer head, byte[] body) throws DamagedStoreException {
        try {
            return MessageCodec.read(head, body);
        } catch (BufferUnderflowException | IllegalArgumentException | AmqpException e) {
            throw damaged(stored, "is malformed (" + e + ")");
        }
    }

    private DiskFile open(long segment) throws IOException {
        try {
            return disk.openToRead(Segments.name(segment));
        } catch (NoSuchFileException e) {
            throw new DamagedStoreException(disk, Segments.name(segment) + " is missing");
        }
    }

    private void fill(DiskFile file, ByteBuffer target, long offset, StoredMessage stored) throws IOException {
        file.read(target, offset);
        if (target.hasRemaining()) {
            throw damaged(stored, "is cut short");
        }
    }

    private DamagedStoreException damaged(StoredMessage stored, String how) {
        return new DamagedStoreException(
                disk,
                "message " + stored.id() + " at byte " + stored.offset() + " of " + Segments.name(stored.segment())
                        + " " + how);
    }

    private static long end(StoredMessage stored) {
        return stored.offset() + stored.recordBytes();
    }

    public interface Visitor {
        /** The buffer is on the heap, and is valid until this returns. */
        void accept(StoredMessage stored, ByteBuffer bytes) throws IOException;
    }

    /** Holds the bytes of one record to its frame, its ID and its checksum. */
    private final class RecordCheck {
        private final StoredMessage stored;
        private final CRC32C checksum = new CRC32C();
        private boolean started;
        private boolean framed;
        private int expected;

        RecordCheck(StoredMessage stored) {
            this.stored = stored;
        }

        void add(ByteBuffer piece) {
            ByteBuffer in = piece.duplicate();
            if (!started) {
                started = true;
                framed = in.get() == RecordType.MESSAGE.tag()
                        && in.getInt() == stored.recordBytes() - RecordType.FRAME_BYTES
                        && in.getLong(MessageCodec.CHECKED_FROM) == stored.id();
                expected = in.getInt();
            }
            checksum.update(in);
        }

        void finish() throws DamagedStoreException {
            if (!framed || expected != (int) checksum.getValue()) {
                throw damaged(stored, "fails its checksum");
            }
        }
    }
}
