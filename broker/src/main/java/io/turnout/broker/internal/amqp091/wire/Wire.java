package io.turnout.broker.internal.amqp091.wire;

import io.turnout.broker.internal.connection.Heartbeats;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.transport.LargeBody;
import io.turnout.broker.internal.transport.Outbox;
import io.turnout.internal.amqp.Frames;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.Method;

/** Writes one connection's frames into its outbox. */
public final class Wire {
    public static final int FRAME_MAX = 131_072;

    private static final int METHOD_BYTES = 256;

    private final Outbox outbox;
    private final Heartbeats heartbeats;
    private int frameMax = FRAME_MAX;

    public Wire(Outbox outbox, Heartbeats heartbeats) {
        this.outbox = outbox;
        this.heartbeats = heartbeats;
    }

    public void frameMax(int bytes) {
        frameMax = bytes;
    }

    public void send(int channel, Method method) {
        heartbeats.spoke();
        Frames.method(outbox.buffer(METHOD_BYTES), channel, method);
    }

    public void send(int channel, Method method, Content content) {
        int bodyBytes = content.body().length;
        if (bodyBytes > LargeBody.MIN_BYTES) {
            send(channel, method);
            MessageProperties properties = content.properties();
            Frames.contentHeader(
                    outbox.buffer(METHOD_BYTES + properties.bytes().length), channel, properties, bodyBytes);
            outbox.add(new BodyFrames(channel, content.body(), frameMax));
            return;
        }
        heartbeats.spoke();
        int framing = (bodyBytes / (frameMax - Frames.OVERHEAD)) * Frames.OVERHEAD;
        Frames.content(
                outbox.buffer(METHOD_BYTES + content.size() + framing),
                channel,
                method,
                content.properties(),
                content.body(),
                frameMax);
    }

    /** See {@link Outbox#afterSync}. */
    public void afterSync() {
        outbox.afterSync();
    }

    /** Whether a body of that size may be delivered. If not, the task runs when it is worth asking again. */
    public boolean hasRoomFor(int bodyBytes, Runnable retry) {
        return outbox.hasRoomFor(bodyBytes, retry);
    }
}
