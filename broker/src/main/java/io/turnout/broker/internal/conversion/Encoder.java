package io.turnout.broker.internal.conversion;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.internal.amqp.WireText;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes AMQP 1.0 values into a growing array. */
final class Encoder {
    private static final int SMALL_ULONG = 0x53;
    private static final int SHORTER_SIZE = 0x10;
    private static final int MAX_SHORT_SIZE = 255;

    private byte[] bytes;
    private int size;

    Encoder(int capacity) {
        bytes = new byte[capacity];
    }

    static boolean isSymbol(String text) {
        return WireText.isAscii(text);
    }

    /** Whether text from a 0-9-1 short string was valid UTF-8. */
    static boolean isString(String text) {
        return isSymbol(text) || UTF_8.newEncoder().canEncode(text);
    }

    byte[] finish() {
        return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
    }

    /** Writes a section's descriptor, which its value must follow. */
    Encoder section(Section section) {
        number(SMALL_ULONG << Byte.SIZE | section.code(), 3);
        return this;
    }

    /** Writes a {@link Value} as it is, a {@link Typed}, or what a JMS map or a header can hold exactly. */
    void value(@Nullable Object value) {
        if (value == null) {
            code(Type.NULL);
        } else if (value instanceof Value encoded) {
            number(encoded.code(), 1);
            raw(encoded.bytes(), encoded.at(), encoded.end());
        } else if (value instanceof Typed typed) {
            scalar(typed.type(), typed.value());
        } else if (value instanceof Instant instant) {
            scalar(Type.TIMESTAMP, instant.toEpochMilli());
        } else if (value instanceof List<?> items) {
            int start = begin(Type.LIST);
            items.forEach(this::value);
            end(start, items.size());
        } else if (value instanceof Map<?, ?> entries) {
            map(entries, Type.STRING);
        } else {
            scalar(typeOf(value), value);
        }
    }

    /** A key is written as the given type, or as a ulong if it is a Long. */
    void map(Map<?, ?> entries, Type keyType) {
        int start = begin(Type.MAP);
        entries.forEach((key, item) -> {
            scalar(key instanceof Long ? Type.ULONG : keyType, key);
            value(item);
        });
        end(start, 2 * entries.size());
    }

    void scalar(Type type, Object value) {
        if (type == Type.BOOLEAN) {
            // rhea reads the wide form as a number.
            number((Boolean) value ? Value.TRUE : Value.FALSE, 1);
        } else if (type.widestCode() < Type.FIRST_SIZED_CODE) {
            code(type);
            element(type, value);
        } else {
            byte[] content = contentOf(value);
            sizedPrefix(type, content.length);
            raw(content, 0, content.length);
        }
    }

    /** Writes what goes before the bytes of a binary, string or symbol. */
    void sizedPrefix(Type type, int length) {
        int code = length <= MAX_SHORT_SIZE ? type.widestCode() - SHORTER_SIZE : type.widestCode();
        number(code, 1);
        number(length, Type.width(code));
    }

    void code(Type type) {
        number(type.widestCode(), 1);
    }

    /** Writes a scalar in its widest form and with no format code, as an array holds it. */
    void element(Type type, Object value) {
        int width = Type.width(type.widestCode());
        switch (type) {
            case BOOLEAN -> number((Boolean) value ? 1 : 0, width);
            case FLOAT -> number(Float.floatToRawIntBits((Float) value), width);
            case DOUBLE -> number(Double.doubleToRawLongBits((Double) value), width);
            case CHAR -> number(value.toString().codePointAt(0), width);
            case UUID -> {
                number(((UUID) value).getMostSignificantBits(), Long.BYTES);
                number(((UUID) value).getLeastSignificantBits(), Long.BYTES);
            }
            case BINARY, STRING, SYMBOL -> {
                byte[] content = contentOf(value);
                number(content.length, width);
                raw(content, 0, content.length);
            }
            default -> number(((Number) value).longValue(), width);
        }
    }

    /** Starts a list, map or array, and returns what {@link #end} needs. */
    int begin(Type type) {
        code(type);
        return claim(2 * Integer.BYTES);
    }

    void end(int start, int count) {
        put(start, size - start - Integer.BYTES, Integer.BYTES);
        put(start + Integer.BYTES, count, Integer.BYTES);
    }

    void raw(byte[] source, int from, int to) {
        int at = claim(to - from);
        System.arraycopy(source, from, bytes, at, to - from);
    }

    private static byte[] contentOf(Object value) {
        return value instanceof byte[] content ? content : ((String) value).getBytes(UTF_8);
    }

    private static Type typeOf(Object value) {
        if (value instanceof String) {
            return Type.STRING;
        } else if (value instanceof Integer) {
            return Type.INT;
        } else if (value instanceof Long) {
            return Type.LONG;
        } else if (value instanceof Boolean) {
            return Type.BOOLEAN;
        } else if (value instanceof Byte) {
            return Type.BYTE;
        } else if (value instanceof Short) {
            return Type.SHORT;
        } else if (value instanceof Double) {
            return Type.DOUBLE;
        } else if (value instanceof Float) {
            return Type.FLOAT;
        }
        return value instanceof Character ? Type.CHAR : Type.BINARY;
    }

    private void number(long bits, int width) {
        put(claim(width), bits, width);
    }

    private void put(int at, long bits, int width) {
        for (int i = 0; i < width; i++) {
            bytes[at + i] = (byte) (bits >> (Byte.SIZE * (width - 1 - i)));
        }
    }

    private int claim(int length) {
        int at = size;
        size = Math.addExact(at, length);
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size, 2 * at));
        }
        return at;
    }
}
