package io.turnout.jms.internal.session;

import io.turnout.jms.internal.destination.TurnoutDestination;
import io.turnout.jms.internal.wire.Delivery;
import io.turnout.jms.internal.wire.WireChannel;
import org.jspecify.annotations.Nullable;

/** One delivery, from when a thread takes it until that thread says what came of it. */
public final class Turn {
    /** What came of a turn. */
    public enum Outcome {
        CONSUMED,
        /** The listener threw. */
        FAILED,
        EXPIRED,
        /** The application could not take it, so it is next again, unless the application settles its own messages. */
        UNREAD,
        /** There is nothing to settle in this session. */
        PASSED_ON
    }

    final Delivery delivery;
    final Feed feed;
    final long queueId;
    final Feed.@Nullable Handler handler;
    final Thread thread = Thread.currentThread();

    /** Whether an acknowledgement, commit or recovery dealt with it while the turn ran. */
    boolean claimed;

    Turn(Delivery delivery, Feed feed, Feed.@Nullable Handler handler) {
        this.delivery = delivery;
        this.feed = feed;
        this.queueId = feed.queueId;
        this.handler = handler;
    }

    public Delivery delivery() {
        return delivery;
    }

    public TurnoutDestination source() {
        return feed.destination;
    }

    WireChannel channel() {
        return delivery.channel();
    }

    long tag() {
        return delivery.push().tag();
    }

    long messageId() {
        return delivery.push().messageId();
    }
}
