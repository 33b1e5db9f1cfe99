package io.turnout.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** One entry of a map or stream body as a JSON value, and the letter that gives its Java type back. */
public final class JsonValues {
    /** The largest integer that every JSON reader keeps exactly. */
    private static final long MAX_SAFE_INTEGER = 1L << 53;

    /** A JSON scalar that has been read and not yet given a type. */
    public record Scalar(JsonToken token, String text) {}

    private JsonValues() {}

    /** Writes the value and returns its letter. */
    static char write(JsonGenerator out, @Nullable Object value) throws IOException {
        if (value == null) {
            out.writeNull();
            return 'n';
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
            return 'z';
        } else if (value instanceof byte[] bytes) {
            out.writeBinary(bytes);
            return 'x';
        } else if (value instanceof Number number) {
            return writeNumber(out, number);
        }
        out.writeString(value.toString());
        return value instanceof Character ? 'c' : 't';
    }

    private static char writeNumber(JsonGenerator out, Number number) throws IOException {
        // The generator quotes NaN and the infinities by itself.
        if (number instanceof Double) {
            out.writeNumber(number.doubleValue());
            return 'd';
        } else if (number instanceof Float) {
            out.writeNumber(number.floatValue());
            return 'f';
        }
        long integer = number.longValue();
        if (integer < -MAX_SAFE_INTEGER || integer > MAX_SAFE_INTEGER) {
            out.writeString(number.toString());
        } else {
            out.writeNumber(integer);
        }
        if (number instanceof Long) {
            return 'l';
        } else if (number instanceof Integer) {
            return 'i';
        }
        return number instanceof Short ? 's' : 'b';
    }

    /** The letter for a sender that gave none: the narrowest of int and long, so that the widest set of reads works. */
    static char infer(Scalar scalar) {
        return switch (scalar.token()) {
            case VALUE_NULL -> 'n';
            case VALUE_TRUE, VALUE_FALSE -> 'z';
            case VALUE_NUMBER_INT -> new BigInteger(scalar.text()).bitLength() < Integer.SIZE ? 'i' : 'l';
            case VALUE_NUMBER_FLOAT -> 'd';
            default -> 't';
        };
    }

    /** The value as the letter's type; an IllegalArgumentException if it is not of that type. */
    public static @Nullable Object read(Scalar scalar, char letter) {
        String text = scalar.text();
        JsonToken token = scalar.token();
        boolean string = token == JsonToken.VALUE_STRING;
        return switch (letter) {
            case 'n' -> fitting(token == JsonToken.VALUE_NULL, null);
            case 'z' -> fitting(token.isBoolean(), token == JsonToken.VALUE_TRUE);
            case 't' -> fitting(string, text);
            case 'c' -> fitting(string && text.length() == 1, text.isEmpty() ? null : text.charAt(0));
            case 'x' -> fitting(string, Base64.getDecoder().decode(text));
            case 'b' -> Byte.parseByte(text);
            case 's' -> Short.parseShort(text);
            case 'i' -> Integer.parseInt(text);
            case 'l' -> Long.parseLong(text);
            case 'f' -> Float.parseFloat(text);
            case 'd' -> Double.parseDouble(text);
            default -> throw new IllegalArgumentException("Unknown type letter " + letter);
        };
    }

    private static @Nullable Object fitting(boolean fits, @Nullable Object value) {
        if (!fits) {
            throw new IllegalArgumentException("The value is not of its letter's type");
        }
        return value;
    }
}
