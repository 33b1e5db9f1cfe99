package io.turnout.broker.internal.routing;

import io.turnout.broker.exchange.RoutedMessage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Conjunctions of header conditions, each a path from the root. Matching follows only edges that the message satisfies,
 * and finds them from the node's names or from the message's, whichever are fewer. So its cost depends neither on how
 * many bindings fail nor on which of their conditions they fail.
 */
final class ConditionTrie<B> {
    /** Up to this many headers are cheaper to pick out of the wire bytes than to decode them all. */
    private static final int MAX_SINGLE_READS = 6;

    private final Node<B> root = new Node<>();

    boolean isEmpty() {
        return root.isUnused();
    }

    void add(List<HeaderCondition> conditions, B binding) {
        path(conditions).get(conditions.size()).bindings.add(binding);
    }

    void remove(List<HeaderCondition> conditions, B binding) {
        List<Node<B>> path = path(conditions);
        path.get(conditions.size()).bindings.remove(binding);
        for (int depth = conditions.size(); depth > 0 && path.get(depth).isUnused(); depth--) {
            path.get(depth - 1).removeChild(conditions.get(depth - 1));
        }
    }

    private List<Node<B>> path(List<HeaderCondition> conditions) {
        List<Node<B>> path = new ArrayList<>(List.of(root));
        for (HeaderCondition condition : conditions) {
            path.add(path.get(path.size() - 1).child(condition));
        }
        return path;
    }

    void match(RoutedMessage message, Consumer<B> matches) {
        Walk<B> walk = new Walk<>(message);
        for (Node<B> node = root; node != null; node = walk.pending.poll()) {
            node.bindings.forEach(matches);
            walk.followEdgesOf(node);
        }
    }

    private static final class Node<B> {
        Map<String, Map<Object, Node<B>>> childrenByNameAndValue = Map.of();
        final BindingSet<B> bindings = new BindingSet<>();

        Node<B> child(HeaderCondition condition) {
            if (childrenByNameAndValue.isEmpty()) {
                childrenByNameAndValue = new LinkedHashMap<>(2);
            }
            return childrenByNameAndValue
                    .computeIfAbsent(condition.name(), name -> new HashMap<>(2))
                    .computeIfAbsent(condition.value(), value -> new Node<>());
        }

        void removeChild(HeaderCondition condition) {
            childrenByNameAndValue.computeIfPresent(condition.name(), (name, byValue) -> {
                byValue.remove(condition.value());
                return byValue.isEmpty() ? null : byValue;
            });
        }

        boolean isUnused() {
            return bindings.isEmpty() && childrenByNameAndValue.isEmpty();
        }
    }

    /** One message's way through the trie. It does not recurse, since a binding may have thousands of conditions. */
    private static final class Walk<B> {
        final Deque<Node<B>> pending = new ArrayDeque<>(4);
        private final RoutedMessage message;
        private @Nullable Map<String, @Nullable Object> decoded;
        private int singleReads;

        Walk(RoutedMessage message) {
            this.message = message;
        }

        void followEdgesOf(Node<B> node) {
            Map<String, Map<Object, Node<B>>> edges = node.childrenByNameAndValue;
            if (edges.isEmpty()) {
                return;
            }
            if (edges.size() <= MAX_SINGLE_READS || edges.size() <= headers().size()) {
                edges.forEach(this::follow);
                return;
            }
            for (String name : headers().keySet()) {
                Map<Object, Node<B>> byValue = edges.get(name);
                if (byValue != null) {
                    follow(name, byValue);
                }
            }
        }

        private void follow(String name, Map<Object, Node<B>> byValue) {
            Object value = decoded == null && singleReads++ < MAX_SINGLE_READS
                    ? message.header(name)
                    : headers().get(name);
            Node<B> equal = value == null ? null : byValue.get(HeaderValues.normal(value));
            if (equal != null) {
                pending.add(equal);
            }
            Node<B> present = byValue.get(HeaderCondition.PRESENT);
            if (present != null && (value != null || headers().containsKey(name))) {
                pending.add(present);
            }
        }

        private Map<String, @Nullable Object> headers() {
            if (decoded == null) {
                decoded = message.headers();
            }
            return decoded;
        }
    }
}
