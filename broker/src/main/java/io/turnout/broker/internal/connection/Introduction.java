package io.turnout.broker.internal.connection;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is kept of the properties that a client opens with: a few short ones, however many it sends. */
public final class Introduction {
    private static final int MAX_PROPERTIES = 16;
    private static final int MAX_CHARACTERS = 255;

    private Introduction() {}

    public static Map<String, Object> of(@Nullable Map<?, ?> properties) {
        Map<String, Object> kept = new TreeMap<>();
        if (properties != null) {
            properties.forEach((name, value) -> {
                boolean plain = value instanceof String || value instanceof Number || value instanceof Boolean;
                if (plain && kept.size() < MAX_PROPERTIES) {
                    kept.put(cut(String.valueOf(name)), cut(String.valueOf(value)));
                }
            });
        }
        return Map.copyOf(kept);
    }

    public static String cut(String text) {
        return text.length() > MAX_CHARACTERS ? text.substring(0, MAX_CHARACTERS) : text;
    }
}
