package io.turnout.broker.exchange;

import java.util.function.Consumer;

/**
 * The bindings of one exchange, arranged for routing.
 *
 * @param <B> the broker's own class of binding, which a router only hands back
 */
public interface Router<B extends Binding> {
    /**
     * Adds a binding that this router does not hold.
     *
     * @throws IllegalArgumentException to refuse it, leaving the router unchanged; the client is shown the message
     */
    void add(B binding);

    /** Removes a binding that was added. */
    void remove(B binding);

    /**
     * Passes each binding that the message should follow to {@code matches}, which neither adds nor removes bindings
     * but may route again. The broker delivers one copy to a queue however many of its bindings match.
     */
    void route(String routingKey, RoutedMessage message, Consumer<B> matches);
}
