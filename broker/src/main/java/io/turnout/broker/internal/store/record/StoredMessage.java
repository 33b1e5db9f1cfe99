package io.turnout.broker.internal.store.record;

import java.nio.ByteBuffer;

/**
 * Where a message's record is, and what recovery must know without reading it.
 *
 * @param recordBytes the size of the whole record, whose last bytes are the body
 */
public record StoredMessage(
        long id, long segment, long offset, int recordBytes, int bodyBytes, int rank, long deliverAtMillis) {
    /** How much of a message record's content {@link #parse} reads. */
    public static final int SUMMARY_BYTES = 26;

    public static StoredMessage parse(ByteBuffer content, long segment, long offset, int recordBytes) {
        content.position(content.position() + Integer.BYTES);
        return new StoredMessage(
                content.getLong(),
                segment,
                offset,
                recordBytes,
                content.getInt(),
                Short.toUnsignedInt(content.getShort()),
                content.getLong());
    }

    public int headBytes() {
        return recordBytes - bodyBytes;
    }
}
