package io.turnout.jms.internal.destination;

import io.turnout.internal.mapping.ExchangeAddress;
import io.turnout.internal.mapping.WireNames;
import jakarta.jms.InvalidDestinationRuntimeException;
import org.jspecify.annotations.Nullable;

/** The spellings of a destination in a message. Reading one gives null where it names no valid destination. */
public final class DestinationNames {
    private static final String QUEUE = "queue:";
    private static final String TOPIC = "topic:";

    private DestinationNames() {}

    /** The name with its domain, for a header. */
    public static String qualified(TurnoutDestination destination) {
        return (destination.isTopic() ? TOPIC : QUEUE) + destination.name();
    }

    public static @Nullable TurnoutDestination fromQualified(@Nullable Object header, TemporaryOwner owner) {
        if (header instanceof String text && (text.startsWith(QUEUE) || text.startsWith(TOPIC))) {
            return named(text.substring(text.indexOf(':') + 1), text.startsWith(TOPIC), owner);
        }
        return null;
    }

    /** The routing key that reaches the destination through the default exchange. */
    public static String replyKey(TurnoutDestination destination) {
        boolean plainTopic = destination.isTopic() && !destination.isExchangeAddress();
        return plainTopic ? WireNames.TOPIC_REPLY_PREFIX + destination.name() : destination.name();
    }

    public static @Nullable TurnoutDestination fromReplyKey(String key, TemporaryOwner owner) {
        boolean topic = key.startsWith(WireNames.TOPIC_REPLY_PREFIX);
        return named(topic ? key.substring(WireNames.TOPIC_REPLY_PREFIX.length()) : key, topic, owner);
    }

    /** What a publish was addressed to. An exchange of the application's has no domain, so the caller picks one. */
    public static @Nullable TurnoutDestination fromRoute(
            String exchange, String routingKey, boolean otherwiseTopic, TemporaryOwner owner) {
        if (exchange.isEmpty()) {
            return fromReplyKey(routingKey, owner);
        }
        if (exchange.equals(WireNames.TOPIC_EXCHANGE)
                && !routingKey.isEmpty()
                && !routingKey.startsWith(ExchangeAddress.PREFIX)) {
            return named(routingKey, true, owner);
        }
        return named(new ExchangeAddress(exchange, routingKey).format(), otherwiseTopic, owner);
    }

    private static @Nullable TurnoutDestination named(String name, boolean topic, TemporaryOwner owner) {
        try {
            if (topic) {
                return name.startsWith(WireNames.TEMPORARY_TOPIC_PREFIX)
                        ? new TurnoutTemporaryTopic(name, owner)
                        : new TurnoutTopic(name);
            }
            return name.startsWith(WireNames.TEMPORARY_QUEUE_PREFIX)
                    ? new TurnoutTemporaryQueue(name, owner)
                    : new TurnoutQueue(name);
        } catch (InvalidDestinationRuntimeException e) {
            return null;
        }
    }
}
