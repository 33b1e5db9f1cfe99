package io.turnout.internal.amqp;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes Java values of field-table bytes that {@link FieldScanner} has validated. */
final class FieldDecoder {
    private FieldDecoder() {}

    /** Of entries that share a name the first counts, as it does in a scan. */
    @SuppressWarnings("MixedMutabilityReturnType") // Most tables are empty, and those must cost no allocation.
    static Map<String, @Nullable Object> entries(byte[] bytes, int from, int end) {
        if (from == end) {
            return Collections.emptyMap();
        }
        Map<String, @Nullable Object> table = new LinkedHashMap<>();
        for (int at = from; at < end; at = FieldScanner.entryEnd(bytes, at)) {
            String name = WireText.decode(bytes, at + 1, BigEndian.octet(bytes, at));
            if (!table.containsKey(name)) {
                table.put(name, value(bytes, FieldScanner.valueOf(bytes, at)));
            }
        }
        return table;
    }

    static @Nullable Object value(byte[] bytes, int tagAt) {
        int at = tagAt + 1;
        return switch (bytes[tagAt]) {
            case 'V' -> null;
            case 't' -> bytes[at] != 0;
            case 'b' -> bytes[at];
            case 'B' -> (short) BigEndian.octet(bytes, at);
            case 's' -> (short) BigEndian.int16(bytes, at);
            case 'u' -> BigEndian.int16(bytes, at);
            case 'I' -> BigEndian.int32(bytes, at);
            case 'i' -> Integer.toUnsignedLong(BigEndian.int32(bytes, at));
            case 'l', 'L' -> BigEndian.int64(bytes, at);
            case 'f' -> Float.intBitsToFloat(BigEndian.int32(bytes, at));
            case 'd' -> Double.longBitsToDouble(BigEndian.int64(bytes, at));
            case 'D' -> BigDecimal.valueOf(BigEndian.int32(bytes, at + 1), BigEndian.octet(bytes, at));
            case 'T' -> instant(BigEndian.int64(bytes, at));
            default -> sized(bytes, bytes[tagAt], at + Integer.BYTES, FieldScanner.valueEnd(bytes, tagAt));
        };
    }

    private static Object sized(byte[] bytes, byte tag, int from, int end) {
        return switch (tag) {
            case 'S' -> {
                String text = WireText.decodeValid(bytes, from, end - from);
                yield text != null ? text : new LongBytes(Arrays.copyOfRange(bytes, from, end));
            }
            case 'F' -> entries(bytes, from, end);
            case 'A' -> array(bytes, from, end);
            default -> Arrays.copyOfRange(bytes, from, end);
        };
    }

    private static List<@Nullable Object> array(byte[] bytes, int from, int end) {
        List<@Nullable Object> items = new ArrayList<>();
        for (int at = from; at < end; at = FieldScanner.valueEnd(bytes, at)) {
            items.add(value(bytes, at));
        }
        return items;
    }

    /** Some publishers write nanoseconds here, which is past what an Instant holds and no reason to refuse them. */
    private static Instant instant(long seconds) {
        return Instant.ofEpochSecond(
                Math.max(Instant.MIN.getEpochSecond(), Math.min(Instant.MAX.getEpochSecond(), seconds)));
    }
}
