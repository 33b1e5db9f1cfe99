package io.turnout.broker.internal.core.session;

import io.turnout.internal.amqp.AmqpException;
import java.util.List;
import java.util.Map;

/** Stands in for a connection while one request from outside AMQP is carried out. It never joins a vhost's clients. */
public record Errand(String name) implements Remote {
    @Override
    public String peerAddress() {
        return name;
    }

    @Override
    public Facts facts() {
        return new Facts("HTTP", "", false, 0, Map.of(), false, List.of());
    }

    @Override
    public void evict(AmqpException reason) {
        // It is over within the turn.
    }
}
