package io.turnout.broker.internal.store;

/**
 * How a store uses its disk.
 *
 * @param segmentBytes the size that segments grow to under load
 * @param diskReserveBytes the free space below which the disk alarm is raised
 */
public record StoreSettings(long segmentBytes, long diskReserveBytes) {
    private static final long MIN_SEGMENT_BYTES = 16 << 10;

    public StoreSettings {
        if (segmentBytes < MIN_SEGMENT_BYTES) {
            throw new IllegalArgumentException(
                    "The segment size must be at least " + MIN_SEGMENT_BYTES + " bytes, but is " + segmentBytes);
        }
        if (diskReserveBytes < 0) {
            throw new IllegalArgumentException("The disk reserve cannot be negative, but is " + diskReserveBytes);
        }
    }

    public static StoreSettings defaults() {
        return new StoreSettings(64L << 20, 256L << 20);
    }

    /** The size of the segments of a store that has little to do. */
    long smallestSegmentBytes() {
        return segmentBytes / 64;
    }
}
