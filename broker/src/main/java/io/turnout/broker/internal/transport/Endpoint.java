package io.turnout.broker.internal.transport;

import io.netty.buffer.ByteBuf;

/** The protocol's side of a transport. */
public interface Endpoint {
    /** Consumes all of the bytes. The caller releases the buffer. */
    void read(ByteBuf in);

    void writable();

    void closed();

    /** The broker is stopping: says goodbye and closes. */
    void shutDown();
}
