package io.turnout.broker.internal.store.log;

/** A place between two batches, with the sequence and epoch of the one before it. */
public record LogPosition(long segment, long offset, long sequence, long epoch) {
    public static final LogPosition START = new LogPosition(1, 0, 0, 0);
}
