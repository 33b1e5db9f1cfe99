package io.turnout.broker.internal.conversion;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One encoded value in bytes that {@link Validator} has passed. Its data starts at {@code at}, after its format code. */
@SuppressWarnings("ArrayRecordComponent") // It is a position in the array, and is never compared.
record Value(byte[] bytes, int code, int at) {
    static final Value NULL = new Value(new byte[0], Type.NULL.widestCode(), 0);

    static final int TRUE = 0x41;
    static final int FALSE = 0x42;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    static Value at(byte[] bytes, int codeAt) {
        return new Value(bytes, Byte.toUnsignedInt(bytes[codeAt]), codeAt + 1);
    }

    static long unsigned(byte[] bytes, int at, int width) {
        return switch (width) {
            case 0 -> 0;
            case Byte.BYTES -> Byte.toUnsignedInt(bytes[at]);
            case Short.BYTES -> Byte.toUnsignedInt(bytes[at]) << Byte.SIZE | Byte.toUnsignedInt(bytes[at + 1]);
            case Integer.BYTES -> Integer.toUnsignedLong((int) INTS.get(bytes, at));
            default -> (long) LONGS.get(bytes, at);
        };
    }

    Type type() {
        return Objects.requireNonNull(Type.ofCode(code));
    }

    boolean isNull() {
        return code == NULL.code;
    }

    /** Where the content of a value with a size starts. */
    int from() {
        return at + Type.width(code);
    }

    int end() {
        if (code == Type.DESCRIBED.widestCode()) {
            return at(bytes, at(bytes, at).end()).end();
        }
        return code < Type.FIRST_SIZED_CODE ? from() : from() + (int) bits();
    }

    int length() {
        return end() - from();
    }

    boolean isTrue() {
        return code == TRUE || bits() != 0;
    }

    /** An integer, timestamp or char. A ulong past the range of a long is negative. */
    long integer() {
        int spare = Long.SIZE - Byte.SIZE * Type.width(code);
        return switch (type()) {
            case BYTE, SHORT, INT, LONG -> bits() << spare >> spare;
            default -> bits();
        };
    }

    /** A string or symbol, or null for null. */
    @Nullable
    String textOrNull() {
        return isNull() ? null : text();
    }

    String text() {
        return new String(bytes, from(), length(), UTF_8);
    }

    byte[] binary() {
        return Arrays.copyOfRange(bytes, from(), end());
    }

    UUID uuid() {
        return new UUID(unsigned(bytes, at, Long.BYTES), unsigned(bytes, at + Long.BYTES, Long.BYTES));
    }

    /** Whether {@link #scalar} can be called. */
    boolean isScalar() {
        return type().isScalar() && (type() != Type.CHAR || integer() <= Character.MAX_CODE_POINT);
    }

    /** The nearest value that a JMS map can hold. */
    @Nullable
    Object scalar() {
        return switch (type()) {
            case NULL -> null;
            case BOOLEAN -> isTrue();
            case BYTE -> (byte) integer();
            case SHORT, UBYTE -> (short) integer();
            case INT, USHORT -> (int) integer();
            case UINT -> integer() <= Integer.MAX_VALUE ? (Object) (int) integer() : (Object) integer();
            case LONG, TIMESTAMP -> integer();
            case ULONG -> integer() < 0 ? Long.toUnsignedString(integer()) : (Object) integer();
            case FLOAT -> Float.intBitsToFloat((int) bits());
            case DOUBLE -> Double.longBitsToDouble(bits());
            case CHAR ->
                integer() <= Character.MAX_VALUE ? (Object) (char) integer() : Character.toString((int) integer());
            case UUID -> uuid().toString();
            case BINARY -> binary();
            case STRING, SYMBOL -> text();
            default -> throw new IllegalStateException("A " + type() + " is not a scalar");
        };
    }

    /** The items of a list or array, or the keys and values of a map; zero for null. */
    int count() {
        return (int) unsigned(bytes, from(), Type.width(code));
    }

    /** The type of an array's elements, or null unless they are scalars that each take some bytes. */
    @Nullable
    Type elementType() {
        Value first = first();
        return first.type().isScalar() && Type.width(first.code) > 0 ? first.type() : null;
    }

    /** What {@link #count} counts. An array must have an {@link #elementType}. */
    Value[] items() {
        Value[] items = new Value[count()];
        boolean array = type() == Type.ARRAY;
        for (int i = 0; i < items.length; i++) {
            if (i == 0) {
                items[i] = first();
            } else {
                int next = items[i - 1].end();
                items[i] = array ? new Value(bytes, items[0].code, next) : at(bytes, next);
            }
        }
        return items;
    }

    private Value first() {
        return at(bytes, from() + Type.width(code));
    }

    private long bits() {
        return unsigned(bytes, at, Type.width(code));
    }
}
