package io.turnout.broker.internal.routing;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Bindings in the order in which they were added, which keeps routing reproducible. Most sets hold just one. */
final class BindingSet<B> {
    private @Nullable B only;

    /** In use from the second binding on. Unlike a LinkedHashSet, a map's key set is walked without an iterator. */
    private @Nullable Map<B, Boolean> several;

    void add(B binding) {
        if (several == null && only != null) {
            several = new LinkedHashMap<>(Map.of(only, true));
            only = null;
        }
        if (several == null) {
            only = binding;
        } else {
            several.put(binding, true);
        }
    }

    void remove(B binding) {
        if (several != null) {
            several.remove(binding);
        } else if (binding.equals(only)) {
            only = null;
        }
    }

    boolean isEmpty() {
        return only == null && (several == null || several.isEmpty());
    }

    void forEach(Consumer<B> action) {
        if (only != null) {
            action.accept(only);
        } else if (several != null) {
            several.keySet().forEach(action);
        }
    }
}
