package io.turnout.broker.internal.core.message;

import java.util.List;

/**
 * Where a message was published.
 *
 * @param blindKeys the routing keys from its BCC header, which readers must not see but dead-lettering needs
 */
public record Address(String exchange, String routingKey, List<String> blindKeys) {
    public Address(String exchange, String routingKey) {
        this(exchange, routingKey, List.of());
    }
}
