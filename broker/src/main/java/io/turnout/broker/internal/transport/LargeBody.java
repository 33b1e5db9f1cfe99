package io.turnout.broker.internal.transport;

import io.netty.buffer.ByteBuf;

/** A body that is framed only as fast as its socket takes it, so that no reader needs a copy of the whole. */
public interface LargeBody {
    /** A body of no more than this is framed at once. */
    int MIN_BYTES = 256 * 1024;

    /** The array, which other readers may share. */
    byte[] bytes();

    boolean hasNext();

    /** Some whole frames, in a buffer of the transport's. */
    ByteBuf next(Transport transport);
}
