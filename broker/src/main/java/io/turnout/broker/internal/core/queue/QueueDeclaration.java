package io.turnout.broker.internal.core.queue;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A queue as a client declares it. */
public record QueueDeclaration(
        String name, boolean durable, boolean exclusive, boolean autoDelete, Map<String, @Nullable Object> arguments) {
    /** An exclusive queue ends with its connection, so nothing of it is logged, whatever its flag says. */
    public boolean survivesRestart() {
        return durable && !exclusive;
    }
}
