package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.HexFormat;
import java.util.function.Consumer;

/** Bytes written out by hand, so that the tests do not lean on the writers that they check. */
final class Wire {
    private Wire() {}

    static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }

    static String sized(String digits) {
        return "%08x".formatted(hex(digits).length) + digits.replace(" ", "");
    }

    static String frame(int type, int channel, String payload) {
        return "%02x%04x".formatted(type, channel) + sized(payload) + "ce";
    }

    static byte[] written(Consumer<ByteBuf> writer) {
        ByteBuf out = Unpooled.buffer();
        writer.accept(out);
        return ByteBufUtil.getBytes(out);
    }
}
