package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Field tables with RabbitMQ's type tags, always behind their 32-bit length. Values are Boolean, Byte, Short, Integer,
 * Long, Float, Double, BigDecimal, String, {@link LongBytes}, byte[], Instant, List, Map or null; unsigned tags are
 * read as the next wider type. A table read as empty is shared and cannot be changed.
 *
 * <p>Bad bytes are an {@link AmqpException}, and a value with no wire form is an IllegalArgumentException.
 */
public final class FieldTables {
    public static final int MAX_DEPTH = 64;

    private enum Canonical {
        VOID
    }

    private FieldTables() {}

    public static Map<String, @Nullable Object> read(ByteBuf in) {
        int room = in.readableBytes() - Integer.BYTES;
        if (room < 0 || in.getUnsignedInt(in.readerIndex()) > room) {
            throw AmqpException.undecodable("a field table is longer than what holds it");
        }
        int length = in.getInt(in.readerIndex());
        if (length == 0) {
            in.skipBytes(Integer.BYTES);
            return Collections.emptyMap();
        }
        byte[] bytes = new byte[Integer.BYTES + length];
        in.readBytes(bytes);
        return decode(bytes);
    }

    public static void write(ByteBuf out, Map<String, ? extends @Nullable Object> table) {
        if (table.isEmpty()) {
            out.writeInt(0);
        } else {
            ByteSink sink = sinkOf(table);
            out.writeBytes(sink.array(), 0, sink.size());
        }
    }

    public static byte[] encode(Map<String, ? extends @Nullable Object> table) {
        return sinkOf(table).finish();
    }

    public static Map<String, @Nullable Object> decode(byte[] bytes) {
        if (FieldScanner.validateTable(bytes, 0, bytes.length) != bytes.length) {
            throw AmqpException.undecodable("bytes follow the field table");
        }
        return FieldDecoder.entries(bytes, Integer.BYTES, bytes.length);
    }

    /** Deep equality in which the width of an integer or of a floating-point number, and a table's order, do not count. */
    public static boolean equivalent(@Nullable Object a, @Nullable Object b) {
        return canonical(a).equals(canonical(b));
    }

    /** A hash key that equals another value's key exactly when the two values are {@link #equivalent}. */
    public static Object canonical(@Nullable Object value) {
        if (value == null) {
            return Canonical.VOID;
        } else if (value instanceof String || value instanceof Long || value instanceof Boolean) {
            return value;
        } else if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros();
        } else if (value instanceof Float || value instanceof Double) {
            // Adding zero makes -0.0 into 0.0.
            return ((Number) value).doubleValue() + 0.0;
        } else if (value instanceof Number integer) {
            return integer.longValue();
        } else if (value instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes.clone());
        } else if (value instanceof List<?> items) {
            return items.stream().map(FieldTables::canonical).toList();
        } else if (value instanceof Map<?, ?> table) {
            Map<Object, Object> entries = new HashMap<>();
            table.forEach((name, item) -> entries.put(name, canonical(item)));
            return entries;
        }
        return value;
    }

    /** The levels of tables and lists in the value. */
    public static int depthOf(@Nullable Object value) {
        Object items = value instanceof Map<?, ?> table ? table.values() : value;
        return items instanceof Collection<?> each
                ? 1 + each.stream().mapToInt(FieldTables::depthOf).max().orElse(0)
                : 0;
    }

    private static ByteSink sinkOf(Map<?, ?> table) {
        ByteSink sink = new ByteSink(Integer.BYTES + 32 * table.size());
        FieldEncoder.table(sink, table, 1);
        return sink;
    }
}
