package io.turnout.broker.internal.core.topology;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An exchange as a client declares it. */
public record ExchangeDeclaration(
        String name,
        String type,
        boolean durable,
        boolean autoDelete,
        boolean internal,
        Map<String, @Nullable Object> arguments) {}
