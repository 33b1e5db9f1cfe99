package io.turnout.broker.internal.conversion;

import com.google.common.base.Utf8;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;

/** Checks encoded values without allocating, in time that is linear in their bytes. */
final class Validator {

    private static final long HIGH_BITS = 0x8080808080808080L;

    private final byte[] bytes;
    private final int maxDepth;

    /** Elements that take no bytes cost a reader memory all the same, so there may be one for each byte sent. */
    private long emptyElementsLeft;

    Validator(byte[] bytes, int maxDepth) {
        this.bytes = bytes;
        this.maxDepth = maxDepth;
        this.emptyElementsLeft = bytes.length;
    }

    static AmqpException malformed(String reason) {
        return new AmqpException(ReplyCode.SYNTAX_ERROR, "cannot decode the message: " + reason);
    }

    static boolean isUtf8(byte[] bytes, int from, int end) {
        int rest = asciiEnd(bytes, from, end);
        return rest == end || Utf8.isWellFormed(bytes, rest, end - rest);
    }

    /** Checks the value whose format code is at {@code at}, and returns its end. */
    int check(int at) {
        return value(at, bytes.length, 1);
    }

    private int value(int at, int limit, int depth) {
        int code = (int) number(at, 1, limit);
        if (code != Type.DESCRIBED.widestCode()) {
            return data(code, at + 1, limit, depth);
        }
        checkDepth(depth);
        return value(value(at + 1, limit, depth + 1), limit, depth + 1);
    }

    private int data(int code, int at, int limit, int depth) {
        Type type = Type.ofCode(code);
        if (type == null) {
            throw malformed("it has the unknown format code 0x" + Integer.toHexString(code));
        }
        int width = Type.width(code);
        int from = within(at, width, limit);
        int end = code < Type.FIRST_SIZED_CODE ? from : within(from, Value.unsigned(bytes, at, width), limit);
        switch (type) {
            case BOOLEAN -> require(Value.unsigned(bytes, at, width) <= 1, "a boolean is neither 0 nor 1");
            case STRING -> require(isUtf8(bytes, from, end), "a string is not UTF-8");
            case SYMBOL -> require(asciiEnd(bytes, from, end) == end, "a symbol is not ASCII");
            case LIST, MAP, ARRAY -> compound(type, from, width, end, depth);
            default -> {}
        }
        return end;
    }

    private void compound(Type type, int from, int width, int end, int depth) {
        checkDepth(depth);
        long count = number(from, width, end);
        require(type != Type.MAP || count % 2 == 0, "a map has a key with no value");
        int at = from + width;
        if (type == Type.ARRAY) {
            at = elements(count, at, end, depth + 1);
        } else {
            for (long i = 0; i < count; i++) {
                at = value(at, end, depth + 1);
            }
        }
        require(at == end, "a list, map or array is longer than its items");
    }

    private int elements(long count, int from, int end, int depth) {
        int code = (int) number(from, 1, end);
        if (code == Type.DESCRIBED.widestCode()) {
            checkDepth(depth);
            return elements(count, value(from + 1, end, depth + 1), end, depth + 1);
        }
        require(Type.ofCode(code) != null, "an array's elements have an unknown format code");
        if (Type.width(code) == 0) {
            emptyElementsLeft -= count;
            require(emptyElementsLeft >= 0, "its arrays declare more elements than it has bytes");
        }
        int at = from + 1;
        for (long i = 0; i < count; i++) {
            at = data(code, at, end, depth);
        }
        return at;
    }

    private void checkDepth(int depth) {
        if (depth > maxDepth) {
            throw new AmqpException(
                    ReplyCode.CONTENT_TOO_LARGE,
                    "a value in the message is nested deeper than " + maxDepth + " levels; see max-header-depth");
        }
    }

    private long number(int at, int width, int limit) {
        within(at, width, limit);
        return Value.unsigned(bytes, at, width);
    }

    private static int within(int at, long length, int limit) {
        require(length <= limit - at, "a value is longer than what holds it");
        return at + (int) length;
    }

    private static int asciiEnd(byte[] bytes, int from, int end) {
        int at = from;
        while (end - at >= Long.BYTES && (Value.unsigned(bytes, at, Long.BYTES) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < end && bytes[at] >= 0) {
            at++;
        }
        return at;
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw malformed(otherwise);
        }
    }
}
