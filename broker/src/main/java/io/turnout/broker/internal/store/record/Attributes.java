package io.turnout.broker.internal.store.record;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.amqp.LongBytes;
import io.turnout.internal.amqp.WireText;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of a definition or a branch, which must hold whatever the wire has let in. So a table among them is
 * encoded apart, where it may nest as deeply as a client's, and a name that is not UTF-8 comes back as the same text.
 */
public final class Attributes {
    private Attributes() {}

    static void write(ByteBuf out, Map<String, @Nullable Object> attributes) {
        Map<String, @Nullable Object> plain = new LinkedHashMap<>();
        Map<String, byte[]> tables = new LinkedHashMap<>();
        attributes.forEach((name, value) -> {
            if (value instanceof Map) {
                tables.put(
                        name,
                        FieldTables.encode(new Table(attributes).table(name).fields()));
            } else {
                plain.put(name, value instanceof String text ? new LongBytes(WireText.encode(text)) : value);
            }
        });
        int at = out.writerIndex();
        FieldTables.write(out.writeInt(0), plain);
        FieldTables.write(out, tables);
        out.setInt(at, out.writerIndex() - at - Integer.BYTES);
    }

    /** Returns them still encoded, once it is certain that {@link #decode} will take them. */
    public static byte[] read(ByteBuffer in) {
        byte[] bytes = Fields.readBytes(in);
        decode(bytes);
        return bytes;
    }

    public static Map<String, @Nullable Object> decode(byte[] bytes) {
        ByteBuf in = Unpooled.wrappedBuffer(bytes);
        Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
        FieldTables.read(in)
                .forEach((name, value) ->
                        attributes.put(name, value instanceof LongBytes text ? WireText.decode(text.bytes()) : value));
        Table tables = new Table(FieldTables.read(in));
        tables.fields().keySet().forEach(name -> attributes.put(name, FieldTables.decode(tables.bytes(name))));
        return attributes;
    }
}
