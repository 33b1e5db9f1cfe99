package io.turnout.broker.internal.store.state;

import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.log.BatchHeader;
import io.turnout.broker.internal.store.log.LogScanner;
import io.turnout.broker.internal.store.log.NewerFormatException;
import io.turnout.broker.internal.store.log.Segments;
import io.turnout.broker.internal.store.record.RecordType;
import io.turnout.broker.internal.store.record.StoredMessage;
import io.turnout.internal.amqp.AmqpException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Applies batches to the state, the same way whether they were just written or are being recovered. The records of a
 * group that spans batches are held, without their bodies, until its last batch commits it.
 */
public final class BatchApplier implements LogScanner.Visitor {
    private final Disk disk;
    private final RecordApplier records;
    private List<HeldRecord> held = new ArrayList<>();

    public BatchApplier(Disk disk, DurableState state) {
        this.disk = disk;
        this.records = new RecordApplier(state);
    }

    @Override
    public void batch(ByteBuffer payload, long segment, long offset, boolean commits) throws IOException {
        try {
            read(payload, segment, offset, commits && held.isEmpty());
            if (commits && !held.isEmpty()) {
                for (HeldRecord record : held) {
                    apply(record.type, record.content(), segment, record.offset, record.length);
                }
                held = new ArrayList<>();
            }
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException | AmqpException e) {
            String problem = "the batch at byte " + (offset - BatchHeader.BYTES) + " of " + Segments.name(segment)
                    + " holds a malformed record (" + e + ")";
            throw new IOException("The data folder " + disk + " cannot be read: " + problem + ". Restore a backup.", e);
        }
    }

    private void read(ByteBuffer payload, long segment, long payloadOffset, boolean atOnce) throws IOException {
        if (!held.isEmpty()) {
            held.get(held.size() - 1).take(payload);
        }
        while (payload.hasRemaining()) {
            long offset = payloadOffset + payload.position();
            byte tag = payload.get();
            RecordType type = RecordType.ofTag(tag);
            if (type == null) {
                throw new NewerFormatException(
                        disk, Segments.name(segment) + " holds a record of unknown type " + Byte.toUnsignedInt(tag));
            }
            int length = payload.getInt();
            if (atOnce) {
                apply(type, payload.slice(payload.position(), length), segment, offset, length);
                payload.position(payload.position() + length);
            } else {
                HeldRecord record = new HeldRecord(type, offset, length);
                record.take(payload);
                held.add(record);
            }
        }
    }

    private void apply(RecordType type, ByteBuffer content, long segment, long offset, int length) {
        if (type == RecordType.MESSAGE) {
            StoredMessage message = StoredMessage.parse(content, segment, offset, RecordType.FRAME_BYTES + length);
            if (message.id() <= 0
                    || message.bodyBytes() < 0
                    || message.bodyBytes() > length - StoredMessage.SUMMARY_BYTES) {
                throw new IllegalArgumentException("there can be no " + message);
            }
            records.message(message);
        } else {
            records.apply(type, content);
        }
    }

    private static final class HeldRecord {
        final RecordType type;
        final long offset;
        final int length;
        private byte[] kept = {};
        private int seen;

        HeldRecord(RecordType type, long offset, int length) {
            this.type = type;
            this.offset = offset;
            this.length = length;
        }

        /** Consumes as much of this record as the payload has. */
        void take(ByteBuffer payload) {
            ByteBuffer piece = payload.slice(payload.position(), Math.min(length - seen, payload.remaining()));
            payload.position(payload.position() + piece.remaining());
            int wanted = type == RecordType.MESSAGE ? StoredMessage.SUMMARY_BYTES : length;
            int count = Math.min(wanted - seen, piece.remaining());
            if (count > 0) {
                if (seen + count > kept.length) {
                    kept = Arrays.copyOf(kept, (int) Math.min(wanted, 2L * (seen + count)));
                }
                piece.get(0, kept, seen, count);
            }
            seen += piece.remaining();
        }

        ByteBuffer content() {
            if (seen < length) {
                throw new BufferUnderflowException();
            }
            return ByteBuffer.wrap(kept);
        }
    }
}
