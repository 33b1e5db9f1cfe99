package io.turnout.broker.internal.store.record;

import io.netty.buffer.ByteBuf;
import io.turnout.internal.amqp.WireText;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The fields of varying length that records share. Each starts with a 32-bit count. */
public final class Fields {
    private Fields() {}

    static void writeText(ByteBuf out, String text) {
        byte[] bytes = WireText.encode(text);
        out.writeInt(bytes.length).writeBytes(bytes);
    }

    static void writeIds(ByteBuf out, long[] ids) {
        out.writeInt(ids.length);
        for (long id : ids) {
            out.writeLong(id);
        }
    }

    public static String readText(ByteBuffer in) {
        return WireText.decode(readBytes(in));
    }

    static List<String> readTexts(ByteBuffer in) {
        String[] texts = new String[readCount(in, Integer.BYTES)];
        Arrays.setAll(texts, index -> readText(in));
        return List.of(texts);
    }

    public static byte[] readBytes(ByteBuffer in) {
        byte[] bytes = new byte[readCount(in, Byte.BYTES)];
        in.get(bytes);
        return bytes;
    }

    public static long[] readIds(ByteBuffer in) {
        long[] ids = new long[readCount(in, Long.BYTES)];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = in.getLong();
        }
        return ids;
    }

    private static int readCount(ByteBuffer in, int elementBytes) {
        int count = in.getInt();
        if (count < 0 || count > in.remaining() / elementBytes) {
            throw new BufferUnderflowException();
        }
        return count;
    }
}
