package io.turnout.broker.internal.amqp10.wire;

import io.netty.buffer.ByteBuf;
import io.turnout.broker.internal.conversion.Sections;
import io.turnout.broker.internal.transport.LargeBody;
import io.turnout.broker.internal.transport.Transport;

/** The frames of one message, which may leave a few at a time as the session's window allows. */
public final class TransferFrames {
    private final int channel;
    private final byte[] moreTransfer;
    private final byte[] lastTransfer;
    private final Sections message;
    private final int maxFrameBytes;
    private final int payloadBytes;
    private final int total;
    private int next;

    TransferFrames(int channel, byte[] moreTransfer, byte[] lastTransfer, Sections message, int maxFrameBytes) {
        this.channel = channel;
        this.moreTransfer = moreTransfer;
        this.lastTransfer = lastTransfer;
        this.message = message;
        this.maxFrameBytes = maxFrameBytes;
        this.payloadBytes = maxFrameBytes - FrameReader.HEADER_BYTES - moreTransfer.length;
        this.total = (sizeOf(message) - 1) / payloadBytes + 1;
    }

    public static int sizeOf(Sections message) {
        return message.head().length + message.to() - message.from();
    }

    /** The larger of its arrays. A converted body is in the head. */
    byte[] body() {
        return message.head().length > message.shared().length ? message.head() : message.shared();
    }

    private int size() {
        return sizeOf(message);
    }

    public int remaining() {
        return total - next;
    }

    /** At least the bytes of the next so many. */
    long bytesOfNext(int count) {
        long payload = Math.min((long) count * payloadBytes, size() - (long) next * payloadBytes);
        return payload + (long) count * (maxFrameBytes - payloadBytes);
    }

    void write(ByteBuf out, int count) {
        for (int left = count; left > 0; left--) {
            writeFrame(out, next++);
        }
    }

    LargeBody takeLazily(int count) {
        next += count;
        return new Run(next - count, next);
    }

    private void writeFrame(ByteBuf out, int index) {
        byte[] transfer = index == total - 1 ? lastTransfer : moreTransfer;
        byte[] head = message.head();
        int at = index * payloadBytes;
        int length = Math.min(payloadBytes, size() - at);
        int ofHead = Math.max(0, Math.min(length, head.length - at));
        Wire.start(out, FrameReader.AMQP, channel, transfer.length + length).writeBytes(transfer);
        if (ofHead > 0) {
            out.writeBytes(head, at, ofHead);
        }
        if (ofHead < length) {
            out.writeBytes(message.shared(), message.from() + at + ofHead - head.length, length - ofHead);
        }
    }

    private final class Run implements LargeBody {
        private final int end;
        private int index;

        Run(int first, int end) {
            this.index = first;
            this.end = end;
        }

        @Override
        public byte[] bytes() {
            return body();
        }

        @Override
        public boolean hasNext() {
            return index < end;
        }

        @Override
        public ByteBuf next(Transport transport) {
            ByteBuf out = transport.allocate(Wire.MAX_FRAME_BYTES);
            while (hasNext() && out.writableBytes() >= maxFrameBytes) {
                writeFrame(out, index++);
            }
            return out;
        }
    }
}
