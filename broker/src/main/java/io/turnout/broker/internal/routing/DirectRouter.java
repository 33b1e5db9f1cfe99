package io.turnout.broker.internal.routing;

import io.turnout.broker.exchange.Binding;
import io.turnout.broker.exchange.RoutedMessage;
import io.turnout.broker.exchange.Router;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Routes along the bindings whose key is the routing key. */
final class DirectRouter<B extends Binding> implements Router<B> {
    private final Map<String, BindingSet<B>> byKey = new HashMap<>();

    @Override
    public void add(B binding) {
        byKey.computeIfAbsent(binding.key(), key -> new BindingSet<>()).add(binding);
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
        BindingSet<B> bindings = byKey.get(routingKey);
        if (bindings != null) {
            bindings.forEach(matches);
        }
    }
}
