package io.turnout.broker;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A binding, as {@link Broker#bindings} reports it.
 *
 * @param sourceType the type of the source exchange
 * @param toExchange whether the destination is an exchange and not a queue
 */
public record BindingInfo(
        String source,
        String sourceType,
        String destination,
        boolean toExchange,
        String routingKey,
        Map<String, @Nullable Object> arguments) {}
