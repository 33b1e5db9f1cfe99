package io.turnout.jms.internal.wire;

import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.TurnoutMethod.Push;

/** A pushed message, not yet decoded. Its tag means something only on the channel that it came by. */
@SuppressWarnings("ArrayRecordComponent") // Deliveries are never compared, and bodies never copied.
public record Delivery(WireChannel channel, Push push, MessageProperties properties, byte[] body) {
    /** What it takes of its consumer's byte credit. */
    public long size() {
        return (long) properties.bytes().length + body.length;
    }
}
