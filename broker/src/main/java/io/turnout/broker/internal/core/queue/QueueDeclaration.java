package io.turnout.broker.internal.core.queue;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A queue as a client declares it. */
public record QueueDeclaration(
        String name, boolean durable, boolean exclusive, boolean autoDelete, Map<String, @Nullable Object> arguments) {
    /** An exclusive queue ends with its connection, so nothing of it is logged, whatever its flag says. */
    public boolean survivesRestart() {
        return durable && !exclusive;
    }

    /** The same with more arguments, which replace any of their names. */
    public QueueDeclaration plus(Map<String, @Nullable Object> more) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(arguments);
        all.putAll(more);
        return new QueueDeclaration(name, durable, exclusive, autoDelete, all);
    }
}
