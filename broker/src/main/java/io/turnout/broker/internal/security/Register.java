package io.turnout.broker.internal.security;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The definitions of one kind, each logged as it changes. Kinds and attributes are part of the storage format. */
final class Register<K, V> {
    private final Log log;
    private final String kind;
    private final Function<V, K> keyOf;
    private final Function<V, Map<String, @Nullable Object>> encoder;
    private final Function<Table, V> decoder;
    private final Map<K, Logged<V>> entries = new LinkedHashMap<>();

    Register(
            Log log,
            String kind,
            Function<V, K> keyOf,
            Function<V, Map<String, @Nullable Object>> encoder,
            Function<Table, V> decoder) {
        this.log = log;
        this.kind = kind;
        this.keyOf = keyOf;
        this.encoder = encoder;
        this.decoder = decoder;
    }

    @Nullable
    V find(K key) {
        Logged<V> entry = entries.get(key);
        return entry == null ? null : entry.value();
    }

    List<V> all() {
        return entries.values().stream().map(Logged::value).toList();
    }

    void put(V value) {
        K key = keyOf.apply(value);
        Logged<V> earlier = entries.get(key);
        if (earlier == null || !earlier.value().equals(value)) {
            long id = earlier == null ? log.nextId() : earlier.id();
            log.append(new LogRecord.Define(id, kind, encoder.apply(value)));
            entries.put(key, new Logged<>(id, value));
        }
    }

    boolean remove(K key) {
        Logged<V> entry = entries.remove(key);
        if (entry != null) {
            log.append(new LogRecord.Undefine(entry.id()));
        }
        return entry != null;
    }

    void removeIf(Predicate<V> doomed) {
        all().stream().filter(doomed).map(keyOf).forEach(this::remove);
    }

    boolean restore(LogRecord.Define definition) {
        if (!definition.kind().equals(kind)) {
            return false;
        }
        V value = decoder.apply(new Table(definition.attributes()));
        entries.put(keyOf.apply(value), new Logged<>(definition.id(), value));
        return true;
    }

    private record Logged<V>(long id, V value) {}
}
