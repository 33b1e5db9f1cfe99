package io.turnout.broker.internal.routing;

import io.turnout.broker.exchange.Binding;
import io.turnout.broker.exchange.RoutedMessage;
import io.turnout.broker.exchange.Router;
import java.util.function.Consumer;

/** Routes every message along every binding. */
final class FanoutRouter<B extends Binding> implements Router<B> {
    private final BindingSet<B> bindings = new BindingSet<>();

    @Override
    public void add(B binding) {
        bindings.add(binding);
    }

    @Override
    public void remove(B binding) {
        bindings.remove(binding);
    }

    @Override
    public void route(String routingKey, RoutedMessage message, Consumer<B> matches) {
        bindings.forEach(matches);
    }
}
