package io.turnout.internal.selector;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The type in which two numbers meet: Java's binary numeric promotion, with AMQP's decimals ranked between the exact and
 * the approximate types.
 */
enum Promotion {
    INT,
    LONG,
    DECIMAL,
    FLOAT,
    DOUBLE,
    NOT_NUMERIC;

    static Promotion of(@Nullable Object left, @Nullable Object right) {
        Promotion a = of(left);
        Promotion b = of(right);
        return a.compareTo(b) >= 0 ? a : b;
    }

    static Promotion of(@Nullable Object value) {
        if (value instanceof Long) {
            return LONG;
        }
        if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return INT;
        }
        if (value instanceof Double) {
            return DOUBLE;
        }
        if (value instanceof Float) {
            return FLOAT;
        }
        return value instanceof BigDecimal ? DECIMAL : NOT_NUMERIC;
    }

    static BigDecimal decimal(Number exact) {
        return exact instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(exact.longValue());
    }
}
