package io.turnout.broker.internal.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;

/** One client's byte stream. No method blocks or calls back. */
public interface Transport {
    Peer peer();

    ByteBufAllocator allocator();

    /** Takes ownership of the bytes. */
    void write(ByteBuf bytes);

    void flush();

    /** False while the client is not keeping up. {@link Endpoint#writable} follows when it has. */
    boolean isWritable();

    /** The memory taken by what has been written and has not left yet. */
    default long unsentBytes() {
        return 0;
    }

    void setReading(boolean reading);

    /** Closes at once. {@link Endpoint#closed} follows. */
    void close();

    /** Closes once what has been written has left. */
    void closeAfterWrites();
}
