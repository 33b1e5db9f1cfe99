package io.turnout.internal.amqp;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes Java values as field-table bytes. A value with no wire form is an IllegalArgumentException. */
final class FieldEncoder {
    private static final int MAX_DECIMAL_SCALE = 255;

    private FieldEncoder() {}

    static void table(ByteSink out, Map<?, ?> table, int depth) {
        int lengthAt = beginNested(out, depth);
        for (Map.Entry<?, ?> entry : table.entrySet()) {
            if (!(entry.getKey() instanceof String name)) {
                throw new IllegalArgumentException("A field table's names are strings, but one is " + entry.getKey());
            }
            entry(out, name, entry.getValue(), depth);
        }
        out.endSized(lengthAt);
    }

    static void entry(ByteSink out, String name, @Nullable Object value, int depth) {
        out.shortString(name);
        value(out, value, depth);
    }

    private static void value(ByteSink out, @Nullable Object value, int depth) {
        if (value == null) {
            out.octet('V');
        } else if (value instanceof String text) {
            out.octet('S');
            out.longString(text);
        } else if (value instanceof Number number) {
            number(out, number);
        } else if (value instanceof Boolean flag) {
            out.octet('t');
            out.octet(flag ? 1 : 0);
        } else if (value instanceof byte[] bytes) {
            sized(out, 'x', bytes);
        } else if (value instanceof LongBytes text) {
            sized(out, 'S', text.bytes());
        } else if (value instanceof Instant instant) {
            out.octet('T');
            out.int64(instant.getEpochSecond());
        } else if (value instanceof Map<?, ?> table) {
            out.octet('F');
            table(out, table, depth + 1);
        } else if (value instanceof List<?> items) {
            out.octet('A');
            int lengthAt = beginNested(out, depth + 1);
            for (Object item : items) {
                value(out, item, depth + 1);
            }
            out.endSized(lengthAt);
        } else {
            throw unsupported(value);
        }
    }

    private static void number(ByteSink out, Number number) {
        if (number instanceof Long) {
            out.octet('l');
            out.int64(number.longValue());
        } else if (number instanceof Integer) {
            out.octet('I');
            out.int32(number.intValue());
        } else if (number instanceof Short) {
            out.octet('s');
            out.int16(number.intValue());
        } else if (number instanceof Byte) {
            out.octet('b');
            out.octet(number.intValue());
        } else if (number instanceof Double) {
            out.octet('d');
            out.int64(Double.doubleToRawLongBits(number.doubleValue()));
        } else if (number instanceof Float) {
            out.octet('f');
            out.int32(Float.floatToRawIntBits(number.floatValue()));
        } else if (number instanceof BigDecimal decimal) {
            decimal(out, decimal);
        } else {
            throw unsupported(number);
        }
    }

    private static void decimal(ByteSink out, BigDecimal decimal) {
        int scale = Math.min(Math.max(decimal.scale(), 0), MAX_DECIMAL_SCALE);
        try {
            int unscaled = decimal.scaleByPowerOfTen(scale).intValueExact();
            out.octet('D');
            out.octet(scale);
            out.int32(unscaled);
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(
                    "An AMQP decimal has 32 bits and at most 255 places, which cannot hold " + decimal, e);
        }
    }

    private static void sized(ByteSink out, char tag, byte[] bytes) {
        out.octet(tag);
        out.int32(bytes.length);
        out.bytes(bytes);
    }

    private static int beginNested(ByteSink out, int depth) {
        if (depth > FieldTables.MAX_DEPTH) {
            throw new IllegalArgumentException("A field table nests at most " + FieldTables.MAX_DEPTH + " levels deep");
        }
        return out.beginSized();
    }

    private static IllegalArgumentException unsupported(Object value) {
        return new IllegalArgumentException(
                "A field table cannot hold a " + value.getClass().getName());
    }
}
