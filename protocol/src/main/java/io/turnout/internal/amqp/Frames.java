package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;

/** Writes frames. A call that throws, as for a short string past 255 bytes, leaves the buffer as it was. */
public final class Frames {
    /** What a client sends first. Must not be changed. */
    @SuppressWarnings("MutablePublicArray") // Buffers write and compare arrays directly.
    public static final byte[] PROTOCOL_HEADER = {'A', 'M', 'Q', 'P', 0, 0, 9, 1};

    /** The bytes that a frame has around its payload. */
    public static final int OVERHEAD = 8;

    static final int METHOD = 1;
    static final int HEADER = 2;
    static final int BODY = 3;
    static final int HEARTBEAT = 8;
    static final int END = 0xCE;

    /** Type, channel and payload size. */
    static final int START_BYTES = 7;

    /** Class, weight and body size, which come before a content header's properties. */
    static final int HEADER_PREFIX_BYTES = 12;

    private Frames() {}

    public static void method(ByteBuf out, int channel, Method method) {
        int frameAt = out.writerIndex();
        start(out, METHOD, channel, 0);
        out.writeInt((method.classId() << 16) | method.methodId());
        try {
            method.writeArguments(out);
        } catch (RuntimeException e) {
            out.writerIndex(frameAt);
            throw e;
        }
        int payloadAt = frameAt + START_BYTES;
        out.setInt(payloadAt - Integer.BYTES, out.writerIndex() - payloadAt);
        frameEnd(out);
    }

    /** Writes a method, its content header and its body frames. A {@code frameMax} of zero is no limit. */
    public static void content(
            ByteBuf out, int channel, Method method, MessageProperties properties, byte[] body, int frameMax) {
        int maxPayload = frameMax == 0 ? Integer.MAX_VALUE : frameMax - OVERHEAD;
        if (maxPayload <= 0) {
            throw new IllegalArgumentException("A frame-max of " + frameMax + " leaves no room for a body");
        }
        method(out, channel, method);
        contentHeader(out, channel, properties, body.length);
        int at = 0;
        while (at < body.length) {
            int length = Math.min(maxPayload, body.length - at);
            bodyStart(out, channel, length);
            out.writeBytes(body, at, length);
            frameEnd(out);
            at += length;
        }
    }

    public static void contentHeader(ByteBuf out, int channel, MessageProperties properties, long bodySize) {
        byte[] bytes = properties.bytes();
        start(out, HEADER, channel, HEADER_PREFIX_BYTES + bytes.length);
        out.writeInt(BasicMethod.CLASS_ID << 16);
        out.writeLong(bodySize);
        out.writeBytes(bytes);
        frameEnd(out);
    }

    /** Opens a body frame, which the caller follows with {@code length} bytes and {@link #frameEnd}. */
    public static void bodyStart(ByteBuf out, int channel, int length) {
        start(out, BODY, channel, length);
    }

    public static void frameEnd(ByteBuf out) {
        out.writeByte(END);
    }

    public static void heartbeat(ByteBuf out) {
        start(out, HEARTBEAT, 0, 0);
        frameEnd(out);
    }

    private static void start(ByteBuf out, int type, int channel, int size) {
        out.writeMedium((type << 16) | channel);
        out.writeInt(size);
    }
}
