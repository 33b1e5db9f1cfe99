package io.turnout.internal.amqp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Walks the bytes of a field table without decoding or allocating. Ranges cover entries, not their length prefix. */
final class FieldScanner {
    static final int ABSENT = -1;

    private static final int SIZED = -1;

    private FieldScanner() {}

    /** Checks the length-prefixed table at {@code at} and returns its end. All other methods trust their input. */
    static int validateTable(byte[] bytes, int at, int limit) {
        return validateTable(bytes, at, limit, FieldTables.MAX_DEPTH);
    }

    static int validateTable(byte[] bytes, int at, int limit, int maxDepth) {
        int end = sizedEnd(bytes, at, limit);
        validateItems(bytes, at + Integer.BYTES, end, true, 1, maxDepth);
        return end;
    }

    private static void validateItems(byte[] bytes, int from, int end, boolean named, int depth, int maxDepth) {
        if (depth > maxDepth) {
            throw AmqpException.undecodable(
                    "a field table is nested deeper than " + maxDepth + " levels; see max-header-depth");
        }
        int at = from;
        while (at < end) {
            int tagAt = named ? valueOf(bytes, at) : at;
            if (tagAt >= end) {
                throw truncated();
            }
            byte tag = bytes[tagAt];
            int width = width(tag);
            at = width == SIZED ? sizedEnd(bytes, tagAt + 1, end) : tagAt + 1 + width;
            if (at > end) {
                throw truncated();
            }
            if (tag == 'F' || tag == 'A') {
                validateItems(bytes, tagAt + 1 + Integer.BYTES, at, tag == 'F', depth + 1, maxDepth);
            }
        }
    }

    private static int sizedEnd(byte[] bytes, int at, int limit) {
        int room = limit - at - Integer.BYTES;
        if (room < 0 || Integer.compareUnsigned(BigEndian.int32(bytes, at), room) > 0) {
            throw truncated();
        }
        return at + Integer.BYTES + BigEndian.int32(bytes, at);
    }

    private static AmqpException truncated() {
        return AmqpException.undecodable("a field table ends in the middle of a value");
    }

    private static int width(byte tag) {
        return switch (tag) {
            case 'V' -> 0;
            case 't', 'b', 'B' -> 1;
            case 's', 'u' -> 2;
            case 'I', 'i', 'f' -> 4;
            case 'D' -> 5;
            case 'l', 'L', 'd', 'T' -> 8;
            case 'S', 'x', 'A', 'F' -> SIZED;
            default ->
                throw AmqpException.undecodable("a field table has the unknown type tag " + Byte.toUnsignedInt(tag));
        };
    }

    /** Where the tag of the entry at {@code entryAt} is. */
    static int valueOf(byte[] bytes, int entryAt) {
        return entryAt + 1 + BigEndian.octet(bytes, entryAt);
    }

    static int valueEnd(byte[] bytes, int tagAt) {
        int width = width(bytes[tagAt]);
        return tagAt + 1 + (width == SIZED ? Integer.BYTES + BigEndian.int32(bytes, tagAt + 1) : width);
    }

    static int entryEnd(byte[] bytes, int entryAt) {
        return valueEnd(bytes, valueOf(bytes, entryAt));
    }

    /** Where the first entry of that name starts, or {@link #ABSENT}. */
    static int find(byte[] bytes, int from, int end, String name) {
        if (from == end) {
            return ABSENT;
        }
        String octets = WireText.isAscii(name) ? name : new String(WireText.encode(name), ISO_8859_1);
        for (int at = from; at < end; at = entryEnd(bytes, at)) {
            if (isNamed(bytes, at, octets)) {
                return at;
            }
        }
        return ABSENT;
    }

    private static boolean isNamed(byte[] bytes, int entryAt, String octets) {
        if (BigEndian.octet(bytes, entryAt) != octets.length()) {
            return false;
        }
        for (int i = 0; i < octets.length(); i++) {
            if (BigEndian.octet(bytes, entryAt + 1 + i) != octets.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
