package io.turnout.broker.internal.store.record;

import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * How far a store has followed its cluster's log.
 *
 * @param format the version that the entry was written in
 */
public record AppliedEntry(UUID cluster, long term, long index, int format) {
    public static final int BYTES = 36;

    /** Of a store that belongs to no cluster. */
    public static final AppliedEntry NONE = start(new UUID(0, 0), 0);

    /** Of a cluster whose log is empty. */
    public static AppliedEntry start(UUID cluster, int format) {
        return new AppliedEntry(cluster, 0, -1, format);
    }

    public static AppliedEntry read(ByteBuffer in) {
        return new AppliedEntry(new UUID(in.getLong(), in.getLong()), in.getLong(), in.getLong(), in.getInt());
    }

    public boolean isInCluster() {
        return !cluster.equals(NONE.cluster);
    }

    public byte[] toBytes() {
        return ByteBuffer.allocate(BYTES)
                .putLong(cluster.getMostSignificantBits())
                .putLong(cluster.getLeastSignificantBits())
                .putLong(term)
                .putLong(index)
                .putInt(format)
                .array();
    }
}
