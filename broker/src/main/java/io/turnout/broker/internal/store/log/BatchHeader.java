package io.turnout.broker.internal.store.log;

import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What stands before each payload.
 *
 * @param syncedSequence the last batch that had been synced when this one was written
 * @param commits whether this batch ends its group, so that the group's records take effect
 */
public record BatchHeader(
        UUID storeId,
        long sequence,
        long epoch,
        long syncedSequence,
        int payloadBytes,
        int payloadChecksum,
        int version,
        boolean commits) {
    public static final int BYTES = 56;
    /** Batches start at multiples of this, which makes a search for them quick. */
    static final int ALIGNMENT = 8;

    static final int STORE_ID_AT = 8;

    private static final int COMMITS = 1;

    public static int checksum(ByteBuffer bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.duplicate());
        return (int) checksum.getValue();
    }

    /** Returns null unless the bytes are a whole header that matches its checksum. */
    public static @Nullable BatchHeader parse(ByteBuffer bytes) {
        if (bytes.remaining() < BYTES
                || bytes.getInt() != checksum(bytes.slice(bytes.position(), BYTES - Integer.BYTES))) {
            return null;
        }
        int payloadChecksum = bytes.getInt();
        return new BatchHeader(
                new UUID(bytes.getLong(), bytes.getLong()),
                bytes.getLong(),
                bytes.getLong(),
                bytes.getLong(),
                bytes.getInt(),
                payloadChecksum,
                Short.toUnsignedInt(bytes.getShort()),
                (bytes.getShort() & COMMITS) != 0);
    }

    public void writeTo(ByteBuffer batch) {
        ByteBuffer checked = batch.slice(Integer.BYTES, BYTES - Integer.BYTES)
                .putInt(payloadChecksum)
                .putLong(storeId.getMostSignificantBits())
                .putLong(storeId.getLeastSignificantBits())
                .putLong(sequence)
                .putLong(epoch)
                .putLong(syncedSequence)
                .putInt(payloadBytes)
                .putShort((short) version)
                .putShort((short) (commits ? COMMITS : 0));
        batch.putInt(0, checksum(checked.flip()));
    }

    /** The bytes from the start of this batch to the start of the next. */
    int span() {
        return (BYTES + payloadBytes + ALIGNMENT - 1) & -ALIGNMENT;
    }
}
