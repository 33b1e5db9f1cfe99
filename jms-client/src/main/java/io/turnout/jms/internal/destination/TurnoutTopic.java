package io.turnout.jms.internal.destination;

import io.turnout.internal.mapping.WireNames;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.Topic;
import org.jspecify.annotations.Nullable;

/** A routing key on the topic exchange, or an exchange address used as a topic. */
public sealed class TurnoutTopic extends TurnoutDestination implements Topic permits TurnoutTemporaryTopic {
    private static final long serialVersionUID = 1L;

    private final boolean wildcard;

    public TurnoutTopic(@Nullable String name) {
        super(name, WireNames.TOPIC_EXCHANGE);
        String words = "." + routingKey() + ".";
        this.wildcard = exchange().equals(WireNames.TOPIC_EXCHANGE) && (words.contains(".*.") || words.contains(".#."));
    }

    public static TurnoutTopic named(@Nullable String name) throws InvalidDestinationException {
        return checked(() -> new TurnoutTopic(name));
    }

    @Override
    public final boolean isTopic() {
        return true;
    }

    @Override
    public final boolean hasWildcard() {
        return wildcard;
    }

    @Override
    public final String getTopicName() {
        return name();
    }
}
