package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.internal.selector.Selector;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The terms of a JMS subscription. Its bindings follow from them, so they are made again at start-up and never logged.
 *
 * @param name null for a plain subscriber, whose subscription is its own
 * @param user who made it, and whose topic permissions decide what a wildcard lets through
 */
public record Subscription(
        @Nullable String clientId,
        @Nullable String name,
        boolean durable,
        boolean shared,
        String exchange,
        String routingKey,
        @Nullable Selector selector,
        boolean noLocal,
        String user) {

    /** Routing reads these for each message, and subscriptions mostly have them in common. */
    public Subscription {
        exchange = exchange.intern();
        routingKey = routingKey.intern();
        user = user.intern();
    }

    static Subscription restore(Table logged) {
        return new Subscription(
                logged.optionalText("client-id"),
                logged.text("name"),
                true,
                logged.flag("shared"),
                logged.text("exchange"),
                logged.text("routing-key"),
                Selectors.from(logged),
                logged.flag("no-local"),
                logged.text("user"));
    }

    Map<String, @Nullable Object> attributes() {
        Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
        attributes.put("client-id", clientId);
        attributes.put("name", name);
        attributes.put("shared", shared);
        attributes.put("exchange", exchange);
        attributes.put("routing-key", routingKey);
        attributes.put(JmsHeaders.SELECTOR_ARGUMENT, selector == null ? null : selector.text());
        attributes.put("no-local", noLocal);
        attributes.put("user", user);
        return attributes;
    }

    boolean wantsTheSameAs(Subscription other) {
        return exchange.equals(other.exchange)
                && routingKey.equals(other.routingKey)
                && Objects.equals(selector, other.selector)
                && noLocal == other.noLocal;
    }
}
