package io.turnout.cli.interop;

import com.rabbitmq.client.LongString;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Date;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Typed values as text, such as {@code short:-300}, so that they cross JSON and compare exactly. */
final class Values {
    private Values() {}

    static String typeOf(String value) {
        return value.substring(0, value.indexOf(':'));
    }

    static Map<String, Object> parse(Object values) {
        Map<String, Object> parsed = new TreeMap<>();
        ((Map<?, ?>) values).forEach((name, value) -> parsed.put((String) name, parseOne((String) value)));
        return parsed;
    }

    static Map<String, String> describe(Map<?, ?> values) {
        Map<String, String> described = new TreeMap<>();
        values.forEach((name, value) -> described.put((String) name, describeOne(value)));
        return described;
    }

    private static Object parseOne(String value) {
        String text = value.substring(value.indexOf(':') + 1);
        return switch (typeOf(value)) {
            case "null" -> null;
            case "boolean" -> Boolean.valueOf(text);
            case "byte" -> Byte.valueOf(text);
            case "short" -> Short.valueOf(text);
            case "int" -> Integer.valueOf(text);
            case "long" -> Long.valueOf(text);
            case "float" -> Float.valueOf(text);
            case "double" -> Double.valueOf(text);
            case "decimal" -> new BigDecimal(text);
            case "string" -> text;
            case "binary" -> HexFormat.of().parseHex(text);
            case "timestamp" -> Date.from(Instant.ofEpochMilli(Long.parseLong(text)));
            default -> throw new IllegalArgumentException("no Java client writes " + value);
        };
    }

    private static String describeOne(Object value) {
        if (value == null) {
            return "null:";
        } else if (value instanceof Integer) {
            return "int:" + value;
        } else if (value instanceof BigDecimal) {
            return "decimal:" + value;
        } else if (value instanceof LongString) {
            return "string:" + value;
        } else if (value instanceof byte[] bytes) {
            return "binary:" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof Date date) {
            return "timestamp:" + date.toInstant().toEpochMilli();
        }
        return value.getClass().getSimpleName().toLowerCase(Locale.ROOT) + ":" + value;
    }
}
