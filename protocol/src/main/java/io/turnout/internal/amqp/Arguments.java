package io.turnout.internal.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;

/** Writes the method argument types that a ByteBuf has no call for. */
final class Arguments {
    private Arguments() {}

    static int bit(int position, boolean set) {
        return set ? 1 << position : 0;
    }

    static void shortString(ByteBuf out, String text) {
        byte[] bytes = WireText.encode(text);
        out.writeByte(WireText.checkShort(bytes.length, text));
        out.writeBytes(bytes);
    }

    static void longString(ByteBuf out, String text) {
        longBytes(out, text.getBytes(UTF_8));
    }

    static void longBytes(ByteBuf out, byte[] bytes) {
        out.writeInt(bytes.length);
        out.writeBytes(bytes);
    }
}
