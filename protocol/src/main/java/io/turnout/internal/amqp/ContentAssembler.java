package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;
import io.netty.util.collection.IntObjectHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Puts whole frames together into methods and messages, one message at a time on each channel. */
final class ContentAssembler {
    private static final long MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private final FrameReader.Listener listener;
    private final IntObjectHashMap<PendingContent> pendingByChannel = new IntObjectHashMap<>();
    private long maxBodyBytes = MAX_ARRAY_LENGTH;
    private long heldBytes;

    ContentAssembler(FrameReader.Listener listener) {
        this.listener = listener;
    }

    void maxBodyBytes(long limit) {
        maxBodyBytes = Math.min(limit, MAX_ARRAY_LENGTH);
    }

    long heldBytes() {
        return heldBytes;
    }

    void forget(int channel) {
        PendingContent pending = pendingByChannel.get(channel);
        if (pending != null) {
            heldBytes -= pending.heldBytes();
            pending.discard();
            heldBytes += pending.heldBytes();
        }
    }

    void clear() {
        pendingByChannel.clear();
        heldBytes = 0;
    }

    /** Checks that a method may come now. Content that it interrupts is dropped either way. */
    void expectMethod(int channel) {
        PendingContent interrupted = remove(channel);
        if (interrupted != null && !interrupted.isDiscarded()) {
            throw FrameErrors.outOfOrder(interrupted);
        }
    }

    void beginContent(int channel, Method method) {
        if (channel == 0) {
            throw new AmqpException(ReplyCode.CHANNEL_ERROR, "a message cannot be sent on channel 0");
        }
        PendingContent pending = new PendingContent(method);
        pendingByChannel.put(channel, pending);
        heldBytes += pending.heldBytes();
    }

    PendingContent header(int channel, byte[] payload, int length) {
        PendingContent pending = pendingByChannel.get(channel);
        if (pending == null || !pending.awaitsHeader()) {
            throw FrameErrors.outOfOrder(pending);
        }
        int classId = BigEndian.int16(payload, 0);
        if (classId != BasicMethod.CLASS_ID) {
            throw FrameErrors.unexpected(
                    "expected content header for class 60, got one for class " + classId + " instead");
        }
        if (BigEndian.int16(payload, Short.BYTES) != 0) {
            throw FrameErrors.outOfOrder(pending);
        }
        long size = BigEndian.int64(payload, Integer.BYTES);
        MessageProperties properties =
                MessageProperties.parse(Arrays.copyOfRange(payload, Frames.HEADER_PREFIX_BYTES, length));
        heldBytes -= pending.heldBytes();
        // The size is unsigned, so a negative one is merely too large.
        pending.header(properties, size < 0 ? Long.MAX_VALUE : size);
        heldBytes += pending.heldBytes();
        return pending;
    }

    /** The message that a body frame of that size continues, or null if it continues none. */
    @Nullable
    PendingContent bodyTarget(int channel, long frameSize) {
        PendingContent pending = pendingByChannel.get(channel);
        return pending != null && !pending.awaitsHeader() && frameSize <= pending.missingBytes() ? pending : null;
    }

    AmqpException strayBody(int channel) {
        PendingContent pending = pendingByChannel.get(channel);
        return pending == null || pending.awaitsHeader()
                ? FrameErrors.outOfOrder(pending)
                : new AmqpException(
                        ReplyCode.FRAME_ERROR, "the body frames are longer than their content header declared");
    }

    void append(PendingContent pending, ByteBuf in, int length) {
        heldBytes -= pending.heldBytes();
        pending.append(in, length);
        heldBytes += pending.heldBytes();
    }

    /** Tells the listener whatever the last header or body frame of {@code pending} has settled. */
    void advance(int channel, PendingContent pending) {
        long missing = pending.missingBytes();
        if (missing == 0) {
            remove(channel);
            if (!pending.isDiscarded()) {
                listener.onContent(channel, pending.method(), pending.properties(), pending.body());
            }
        } else if (missing > maxBodyBytes && !pending.isDiscarded()) {
            forget(channel);
            listener.onOversized(channel, pending.method(), missing);
        }
    }

    private @Nullable PendingContent remove(int channel) {
        PendingContent pending = pendingByChannel.remove(channel);
        if (pending != null) {
            heldBytes -= pending.heldBytes();
        }
        return pending;
    }
}
