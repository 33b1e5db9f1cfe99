package io.turnout.broker.internal.amqp091.wire;

import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.transport.Outbox;
import io.turnout.internal.amqp.Frames;
import io.turnout.internal.amqp.Method;

/** Writes one connection's frames into its outbox. */
public final class Wire {
    public static final int FRAME_MAX = 131_072;

    private static final int METHOD_BYTES = 256;

    private final Outbox outbox;
    private int frameMax = FRAME_MAX;
    private boolean wrote;

    public Wire(Outbox outbox) {
        this.outbox = outbox;
    }

    public void frameMax(int bytes) {
        frameMax = bytes;
    }

    public void send(int channel, Method method) {
        wrote = true;
        Frames.method(outbox.buffer(METHOD_BYTES), channel, method);
    }

    public void send(int channel, Method method, Content content) {
        wrote = true;
        int framing = (content.body().length / (frameMax - Frames.OVERHEAD)) * Frames.OVERHEAD;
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

    public boolean isCongested() {
        return outbox.isCongested();
    }

    /** Whether anything has been sent since this was last asked. */
    public boolean takeActivity() {
        boolean active = wrote;
        wrote = false;
        return active;
    }
}
