package io.turnout.broker.internal.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;

/** A body that is framed only as fast as its socket takes it, so that no reader needs a copy of the whole. */
public interface LargeBody {
    /** The array, which other readers may share. */
    byte[] bytes();

    boolean hasNext();

    /** Some whole frames. */
    ByteBuf next(ByteBufAllocator allocator);
}
