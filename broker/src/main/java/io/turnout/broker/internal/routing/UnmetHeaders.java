package io.turnout.broker.internal.routing;

import io.turnout.broker.exchange.RoutedMessage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Asks the headers router about a binding's conditions one at a time. */
public final class UnmetHeaders {
    private UnmetHeaders() {}

    /** The names among a headers binding's arguments that the message does not satisfy. */
    public static List<String> of(Map<String, @Nullable Object> arguments, RoutedMessage message) {
        ConditionTrie<String> trie = new ConditionTrie<>();
        Set<String> unmet = new LinkedHashSet<>();
        for (HeaderCondition condition : MatchMode.of(arguments).conditions(arguments)) {
            trie.add(List.of(condition), condition.name());
            unmet.add(condition.name());
        }
        trie.match(message, unmet::remove);
        return List.copyOf(unmet);
    }
}
