package io.turnout.broker.internal.conversion;

import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.mapping.JsonBodies;
import io.turnout.internal.mapping.JsonValues;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes the body section that {@link JsonFromValue} made JSON of. */
final class ValueFromJson {
    private final Encoder out;
    private final String letters;
    private int next;

    private ValueFromJson(Encoder out, String letters) {
        this.out = out;
        this.letters = letters;
    }

    /** Null if the body is not JSON of the shape that the letters describe. */
    static byte @Nullable [] convert(byte[] json, String letters) {
        Object tree = JsonBodies.readTree(json, FieldTables.MAX_DEPTH, JsonFromValue.MAX_VALUES);
        if (tree == null || letters.isEmpty()) {
            return null;
        }
        boolean sequence = letters.charAt(0) == JsonFromValue.SEQUENCE;
        Encoder out = new Encoder(json.length).section(sequence ? Section.SEQUENCE : Section.VALUE);
        ValueFromJson writer = new ValueFromJson(out, sequence ? Type.LIST.letter() + letters.substring(1) : letters);
        try {
            writer.node(tree);
        } catch (IllegalArgumentException anotherShape) {
            return null;
        }
        return writer.next == letters.length() ? out.finish() : null;
    }

    private void node(Object node) {
        char letter = nextLetter();
        if (node instanceof Map<?, ?> entries) {
            require(letter == Type.MAP.letter() || letter == JsonFromValue.SYMBOL_MAP);
            map(entries, letter == JsonFromValue.SYMBOL_MAP ? Type.SYMBOL : Type.STRING);
        } else if (node instanceof List<?> items && letter == Type.ARRAY.letter()) {
            array(items, scalarType(nextLetter()));
        } else if (node instanceof List<?> items) {
            require(letter == Type.LIST.letter());
            int start = out.begin(Type.LIST);
            items.forEach(this::node);
            out.end(start, items.size());
        } else {
            Type type = scalarType(letter);
            Object value = scalar(type, node);
            out.value(value == null ? null : new Typed(type, value));
        }
    }

    private void map(Map<?, ?> entries, Type keyType) {
        int start = out.begin(Type.MAP);
        entries.forEach((key, value) -> {
            require(keyType == Type.STRING || Encoder.isSymbol((String) key));
            out.scalar(keyType, key);
            node(value);
        });
        out.end(start, 2 * entries.size());
    }

    private void array(List<?> items, Type type) {
        require(type != Type.NULL);
        int start = out.begin(Type.ARRAY);
        out.code(type);
        for (Object item : items) {
            out.element(type, Objects.requireNonNull(scalar(type, item)));
        }
        out.end(start, items.size());
    }

    private static @Nullable Object scalar(Type type, Object node) {
        require(node instanceof JsonValues.Scalar);
        JsonValues.Scalar scalar = (JsonValues.Scalar) node;
        String text = scalar.text();
        return switch (type) {
            case UBYTE, USHORT, UINT -> {
                long number = Long.parseLong(text);
                require(number >>> (Byte.SIZE * Type.width(type.widestCode())) == 0);
                yield number;
            }
            case ULONG -> Long.parseUnsignedLong(text);
            case TIMESTAMP -> Long.parseLong(text);
            case UUID -> UUID.fromString(text);
            case CHAR, SYMBOL -> {
                require(type == Type.CHAR ? text.codePointCount(0, text.length()) == 1 : Encoder.isSymbol(text));
                yield JsonValues.read(scalar, Type.STRING.letter());
            }
            default -> JsonValues.read(scalar, type.letter());
        };
    }

    private static Type scalarType(char letter) {
        Type type = Type.ofLetter(letter);
        require(type != null && type.isScalar());
        return Objects.requireNonNull(type);
    }

    private char nextLetter() {
        require(next < letters.length());
        return letters.charAt(next++);
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException("The JSON does not have the shape of its letters");
        }
    }
}
