package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/** A message of which the method has arrived, and whose header or body is still to come. */
final class PendingContent {
    private static final byte[] NOTHING = {};

    /** The body grows to this multiple of what has arrived, so a declared size alone reserves nothing. */
    private static final int GROWTH = 4;

    private final Method method;
    private MessageProperties properties = MessageProperties.EMPTY;
    private byte[] body = NOTHING;
    private long size = -1;
    private long received;
    private boolean discarded;

    PendingContent(Method method) {
        this.method = method;
    }

    Method method() {
        return method;
    }

    MessageProperties properties() {
        return properties;
    }

    byte[] body() {
        return body;
    }

    boolean awaitsHeader() {
        return size < 0;
    }

    long missingBytes() {
        return size - received;
    }

    long heldBytes() {
        return (long) body.length + properties.bytes().length;
    }

    boolean isDiscarded() {
        return discarded;
    }

    void header(MessageProperties properties, long size) {
        this.properties = discarded ? MessageProperties.EMPTY : properties;
        this.size = size;
    }

    /** Frees what has arrived; the rest is counted and thrown away. */
    void discard() {
        discarded = true;
        properties = MessageProperties.EMPTY;
        body = NOTHING;
    }

    void append(ByteBuf in, int length) {
        long needed = received + length;
        if (discarded) {
            in.skipBytes(length);
        } else {
            if (needed > body.length) {
                body = Arrays.copyOf(body, (int) Math.min(size, needed * GROWTH));
            }
            in.readBytes(body, (int) received, length);
        }
        received = needed;
    }
}
