package io.turnout.broker.internal.routing;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Bindings in the order in which they were added, which keeps routing reproducible. */
final class BindingSet<B> {
    /** Unlike a LinkedHashSet, a map's key set is walked without an iterator. Most sets hold one binding. */
    private final Map<B, Boolean> members = new LinkedHashMap<>(2);

    void add(B binding) {
        members.put(binding, true);
    }

    void remove(B binding) {
        members.remove(binding);
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    void forEach(Consumer<B> action) {
        members.keySet().forEach(action);
    }
}
