package io.turnout.internal.amqp;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Complaints about frames, in the words that RabbitMQ uses and that people search for. */
final class FrameErrors {
    private static final int SNIPPET_BYTES = 16;

    private FrameErrors() {}

    static AmqpException tooLarge(int type, long size, long limit, String advice) {
        return malformed(type, new byte[0], 0, "{frame_too_large," + size + "," + limit + "}" + advice);
    }

    static AmqpException malformed(int type, byte[] payload, int length, String reason) {
        return new AmqpException(ReplyCode.FRAME_ERROR, describe(type, payload, length) + ": " + reason);
    }

    static AmqpException wrongChannel(int type, byte[] payload, int length) {
        return unexpected(describe(type, payload, length));
    }

    static AmqpException unexpected(String detail) {
        return new AmqpException(ReplyCode.UNEXPECTED_FRAME, detail);
    }

    /** A frame that is not the one that {@code pending}, or a channel with no content under way, needs next. */
    static AmqpException outOfOrder(@Nullable PendingContent pending) {
        if (pending == null) {
            return unexpected("expected method frame, got non method frame instead");
        }
        return unexpected(
                pending.awaitsHeader()
                        ? "expected content header for class 60, got non content header frame instead"
                        : "expected content body, got non content body frame instead");
    }

    private static String describe(int type, byte[] payload, int length) {
        StringJoiner octets = new StringJoiner(",", "<<", ">>");
        for (int i = 0; i < Math.min(length, SNIPPET_BYTES); i++) {
            octets.add(Integer.toString(BigEndian.octet(payload, i)));
        }
        return "type " + type + ", " + (length <= SNIPPET_BYTES ? "all" : "first 16") + " octets = " + octets;
    }
}
