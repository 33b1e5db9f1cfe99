package io.turnout.broker.internal.amqp091.wire;

import io.netty.buffer.ByteBuf;
import io.turnout.broker.internal.transport.LargeBody;
import io.turnout.broker.internal.transport.Transport;
import io.turnout.internal.amqp.Frames;

/** The frames of one large body. */
final class BodyFrames implements LargeBody {
    private final int channel;
    private final byte[] body;
    private final int maxPayloadBytes;
    private int at;

    BodyFrames(int channel, byte[] body, int frameMax) {
        this.channel = channel;
        this.body = body;
        this.maxPayloadBytes = frameMax - Frames.OVERHEAD;
    }

    @Override
    public byte[] bytes() {
        return body;
    }

    @Override
    public boolean hasNext() {
        return at < body.length;
    }

    @Override
    public ByteBuf next(Transport transport) {
        ByteBuf out = transport.allocate(Wire.FRAME_MAX);
        while (hasNext() && out.writableBytes() >= maxPayloadBytes + Frames.OVERHEAD) {
            int length = Math.min(maxPayloadBytes, body.length - at);
            Frames.bodyStart(out, channel, length);
            Frames.frameEnd(out.writeBytes(body, at, length));
            at += length;
        }
        return out;
    }
}
