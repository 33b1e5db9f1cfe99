package io.turnout.broker.internal.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.internal.amqp.LongBytes;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives header values a normal form, in which those that match are equal and have a hash code that never changes. */
final class HeaderValues {
    private HeaderValues() {}

    /** Numbers match by exact value whatever their type, and a byte array matches the text that it encodes. */
    static Object normal(Object value) {
        if (value instanceof String || value instanceof Long) {
            return value;
        }
        if (value instanceof BigDecimal decimal) {
            return normalDecimal(decimal);
        }
        if (value instanceof Number number) {
            return normalDouble(number.doubleValue());
        }
        if (value instanceof byte[] bytes) {
            String text = new String(bytes, UTF_8);
            return Arrays.equals(text.getBytes(UTF_8), bytes) ? text : new LongBytes(bytes);
        }
        if (value instanceof List<?> array) {
            return array.stream().map(HeaderValues::normalOrVoid).toList();
        }
        if (value instanceof Map<?, ?> table) {
            Map<Object, @Nullable Object> normal = new HashMap<>();
            table.forEach((name, field) -> normal.put(name, normalOrVoid(field)));
            return normal;
        }
        return value;
    }

    private static @Nullable Object normalOrVoid(@Nullable Object value) {
        return value == null ? null : normal(value);
    }

    private static Object normalDouble(double value) {
        if (value == Math.rint(value) && value >= -0x1p63 && value < 0x1p63) {
            return (long) value;
        }
        return value;
    }

    private static Object normalDecimal(BigDecimal value) {
        if (value.compareTo(BigDecimal.valueOf(value.longValue())) == 0) {
            return value.longValue();
        }
        double approximate = value.doubleValue();
        if (Double.isFinite(approximate) && value.compareTo(new BigDecimal(approximate)) == 0) {
            return approximate;
        }
        return value.stripTrailingZeros();
    }
}
