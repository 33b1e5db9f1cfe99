package io.turnout.broker.internal.routing;

import io.turnout.broker.exchange.Binding;
import io.turnout.broker.exchange.RoutedMessage;
import io.turnout.broker.exchange.Router;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Routes by header values, ignoring the routing key. */
final class HeadersRouter<B extends Binding> implements Router<B> {
    private final ConditionTrie<B> needingAll = new ConditionTrie<>();
    /** Holds a binding once for each of its conditions. */
    private final ConditionTrie<B> needingAny = new ConditionTrie<>();

    @Override
    public void add(B binding) {
        MatchMode mode = MatchMode.of(binding.arguments());
        List<HeaderCondition> conditions = mode.conditions(binding.arguments());
        if (mode.needsAll()) {
            needingAll.add(conditions, binding);
        } else {
            conditions.forEach(condition -> needingAny.add(List.of(condition), binding));
        }
    }

    @Override
    public void remove(B binding) {
        MatchMode mode = MatchMode.of(binding.arguments());
        List<HeaderCondition> conditions = mode.conditions(binding.arguments());
        if (mode.needsAll()) {
            needingAll.remove(conditions, binding);
        } else {
            conditions.forEach(condition -> needingAny.remove(List.of(condition), binding));
        }
    }

    @Override
    public void route(String routingKey, RoutedMessage message, Consumer<B> matches) {
        needingAll.match(message, matches);
        if (!needingAny.isEmpty()) {
            Set<B> seen = new HashSet<>();
            needingAny.match(message, binding -> {
                if (seen.add(binding)) {
                    matches.accept(binding);
                }
            });
        }
    }
}
