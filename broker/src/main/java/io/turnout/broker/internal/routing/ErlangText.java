package io.turnout.broker.internal.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Field types and simple values as RabbitMQ's reply texts show them. */
public final class ErlangText {
    private static final Map<Class<?>, String> TYPE_NAMES = Map.ofEntries(
            Map.entry(String.class, "longstr"),
            Map.entry(Boolean.class, "bool"),
            Map.entry(Byte.class, "byte"),
            Map.entry(Short.class, "short"),
            Map.entry(Integer.class, "signedint"),
            Map.entry(Long.class, "long"),
            Map.entry(Float.class, "float"),
            Map.entry(Double.class, "double"),
            Map.entry(BigDecimal.class, "decimal"),
            Map.entry(Instant.class, "timestamp"),
            Map.entry(List.class, "array"),
            Map.entry(Map.class, "table"));

    private ErlangText() {}

    public static String typeName(@Nullable Object value) {
        if (value == null) {
            return "void";
        }
        return TYPE_NAMES.entrySet().stream()
                .filter(type -> type.getKey().isInstance(value))
                .map(Map.Entry::getValue)
                .findAny()
                .orElse("binary");
    }

    static String value(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return value(new String(bytes, UTF_8));
        }
        if (value instanceof String text) {
            return text.isEmpty() ? "<<>>" : "<<\"" + text + "\">>";
        }
        return value == null ? "undefined" : value.toString();
    }
}
