package io.turnout.broker.internal.conversion;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.internal.amqp.LongBytes;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.JmsHeaders;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The nearest header value to a 1.0 value, and the other way round. */
final class HeaderValues {
    /** Stands for a 1.0 value that no header can hold. */
    static final Object NONE = new Object();

    private static final long MAX_SECONDS = Long.MAX_VALUE / 1000;

    private HeaderValues() {}

    /** The nearest value for the header of that name, or {@link #NONE}. */
    static @Nullable Object of(String name, Value value) {
        return isDeliveryTimestamp(name, value) ? (Object) value.integer() : of(value);
    }

    /** Whether the header that {@link #of} gave becomes the same value again. */
    static boolean isExact(String name, Value value) {
        return !isDeliveryTimestamp(name, value) && isExact(value);
    }

    /** Qpid JMS and Artemis take a timestamp here as well as a number. */
    private static boolean isDeliveryTimestamp(String name, Value value) {
        return value.type() == Type.TIMESTAMP && name.equals(JmsHeaders.DELIVERY_TIME);
    }

    private static @Nullable Object of(Value value) {
        return switch (value.type()) {
            case TIMESTAMP -> Instant.ofEpochSecond(Math.floorDiv(value.integer(), 1000));
            case CHAR ->
                value.isScalar() && Encoder.isString(String.valueOf(value.scalar()))
                        ? String.valueOf(value.scalar())
                        : NONE;
            case LIST -> array(value);
            case ARRAY -> value.elementType() == null ? NONE : array(value);
            case MAP -> table(value.items());
            case DECIMAL, DESCRIBED -> NONE;
            default -> value.scalar();
        };
    }

    private static Object array(Value list) {
        List<@Nullable Object> array = new ArrayList<>();
        for (Value item : list.items()) {
            Object nearest = of(item);
            if (NONE.equals(nearest)) {
                return NONE;
            }
            array.add(nearest);
        }
        return array;
    }

    private static Object table(Value[] items) {
        Map<String, @Nullable Object> table = new LinkedHashMap<>();
        for (int i = 0; i < items.length; i += 2) {
            Object nearest = of(items[i + 1]);
            if (NONE.equals(nearest)
                    || !items[i].type().isText()
                    || items[i].length() > WireText.SHORT_STRING_MAX_BYTES) {
                return NONE;
            }
            table.put(items[i].text(), nearest);
        }
        return 2 * table.size() == items.length ? table : NONE;
    }

    private static boolean isExact(Value value) {
        return switch (value.type()) {
            case NULL, BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, BINARY, STRING -> true;
            case TIMESTAMP -> value.integer() % 1000 == 0;
            case LIST, MAP -> Arrays.stream(value.items()).allMatch(HeaderValues::isExact);
            default -> false;
        };
    }

    /** The nearest value to a header's that {@link Encoder#value} takes. */
    static @Nullable Object encodable(@Nullable Object header) {
        if (header instanceof BigDecimal decimal) {
            return decimal.doubleValue();
        } else if (header instanceof LongBytes text) {
            return text.bytes();
        } else if (header instanceof Instant instant) {
            return Instant.ofEpochSecond(Math.max(-MAX_SECONDS, Math.min(MAX_SECONDS, instant.getEpochSecond())));
        } else if (header instanceof List<?> items) {
            return items.stream().map(HeaderValues::encodable).toList();
        } else if (header instanceof Map<?, ?> table) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            table.forEach(
                    (name, item) -> entries.put(new String(WireText.encode((String) name), UTF_8), encodable(item)));
            return entries;
        }
        return header;
    }

    /** Whether {@link #encodable} loses nothing of the header. */
    static boolean isEncodable(@Nullable Object header) {
        if (header instanceof Instant instant) {
            return Math.abs(instant.getEpochSecond()) <= MAX_SECONDS;
        } else if (header instanceof List<?> items) {
            return items.stream().allMatch(HeaderValues::isEncodable);
        } else if (header instanceof Map<?, ?> table) {
            return table.entrySet().stream()
                    .allMatch(entry -> Encoder.isString((String) entry.getKey()) && isEncodable(entry.getValue()));
        }
        return !(header instanceof BigDecimal || header instanceof LongBytes);
    }
}
