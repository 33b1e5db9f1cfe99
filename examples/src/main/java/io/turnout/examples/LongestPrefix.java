package io.turnout.examples;

import io.turnout.broker.exchange.Binding;
import io.turnout.broker.exchange.ExchangeType;
import io.turnout.broker.exchange.RoutedMessage;
import io.turnout.broker.exchange.Router;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An exchange type that routes as a telephone network does: to the bindings whose key is the longest prefix of the
 * routing key. The broker finds it through {@code META-INF/services}.
 */
public final class LongestPrefix implements ExchangeType {
    @Override
    public String name() {
        return "x-longest-prefix";
    }

    @Override
    public <B extends Binding> Router<B> newRouter(Map<String, @Nullable Object> exchangeArguments) {
        return new Prefixes<>();
    }

    private static final class Prefixes<B extends Binding> implements Router<B> {
        private final Map<String, Set<B>> byKey = new TreeMap<>();

        @Override
        public void add(B binding) {
            byKey.computeIfAbsent(binding.key(), key -> new LinkedHashSet<>()).add(binding);
        }

        @Override
        public void remove(B binding) {
            byKey.computeIfPresent(binding.key(), (key, bindings) -> {
                bindings.remove(binding);
                return bindings.isEmpty() ? null : bindings;
            });
        }

        @Override
        public void route(String routingKey, RoutedMessage message, Consumer<B> matches) {
            for (int length = routingKey.length(); length >= 0; length--) {
                Set<B> bindings = byKey.get(routingKey.substring(0, length));
                if (bindings != null) {
                    bindings.forEach(matches);
                    return;
                }
            }
        }
    }
}
