package io.turnout.broker.internal.amqp10.wire;

import io.netty.buffer.ByteBuf;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.nio.ByteBuffer;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.impl.ProtonByteArrayBufferAllocator;
import org.jspecify.annotations.Nullable;

/** Cuts a byte stream into frames, however its reads fall. */
public final class FrameReader {
    /** The bytes of a frame's header, and of a protocol header. */
    public static final int HEADER_BYTES = 8;

    static final int AMQP = 0;
    static final int SASL = 1;

    /**
     * A frame that is not empty.
     *
     * @param body a performative, and whatever follows it
     */
    public record Frame(boolean sasl, int channel, ProtonBuffer body) {}

    private final byte[] header = new byte[HEADER_BYTES];
    private int headerBytes;
    private byte @Nullable [] rest;
    private int restBytes;
    private int maxFrameBytes;

    public void maxFrameBytes(int bytes) {
        maxFrameBytes = bytes;
    }

    /** The memory that a partly read frame takes. */
    public int bufferedBytes() {
        return rest == null ? 0 : rest.length;
    }

    /** The next eight bytes, or null if they have not all come. */
    public byte @Nullable [] nextProtocolHeader(ByteBuf in) {
        if (!readHeader(in)) {
            return null;
        }
        headerBytes = 0;
        return header.clone();
    }

    /** The next frame, or null if the input ran out first. After it has thrown, the stream makes no more sense. */
    public @Nullable Frame next(ByteBuf in) {
        while (readHeader(in)) {
            byte[] bytes = rest != null ? rest : new byte[checkedSize() - HEADER_BYTES];
            int length = Math.min(bytes.length - restBytes, in.readableBytes());
            in.readBytes(bytes, restBytes, length);
            restBytes += length;
            if (restBytes < bytes.length) {
                rest = bytes;
                return null;
            }
            rest = null;
            restBytes = 0;
            headerBytes = 0;
            ProtonBuffer body =
                    ProtonByteArrayBufferAllocator.wrapped(bytes).setReadOffset(dataOffset() - HEADER_BYTES);
            if (body.isReadable()) {
                return new Frame(header[5] == SASL, ByteBuffer.wrap(header).getChar(6), body);
            }
        }
        return null;
    }

    private boolean readHeader(ByteBuf in) {
        int length = Math.min(HEADER_BYTES - headerBytes, in.readableBytes());
        in.readBytes(header, headerBytes, length);
        headerBytes += length;
        return headerBytes == HEADER_BYTES;
    }

    private int checkedSize() {
        long size = Integer.toUnsignedLong(ByteBuffer.wrap(header).getInt());
        if (size > maxFrameBytes) {
            throw malformed("its " + size + " bytes are more than the max-frame-size of " + maxFrameBytes);
        }
        if (dataOffset() < HEADER_BYTES || dataOffset() > size) {
            throw malformed("its " + size + " bytes cannot have a body at offset " + dataOffset());
        }
        if (header[5] != AMQP && header[5] != SASL) {
            throw malformed("its type " + Byte.toUnsignedInt(header[5]) + " is unknown");
        }
        return (int) size;
    }

    private int dataOffset() {
        return Byte.toUnsignedInt(header[4]) * Integer.BYTES;
    }

    private static AmqpException malformed(String why) {
        return new AmqpException(ReplyCode.FRAME_ERROR, "cannot read a frame: " + why);
    }
}
