package io.turnout.internal.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A bounds-checked cursor over method payloads, which remembers the last exchange and routing key it saw. */
final class ArgumentReader {
    private static final byte[] NOTHING = {};

    private final LastString lastExchange = new LastString();
    private final LastString lastRoutingKey = new LastString();
    private byte[] bytes = NOTHING;
    private int at;
    private int end;
    private int bits;

    Method method(byte[] payload, int length) {
        bytes = payload;
        at = 0;
        end = length;
        Method method = MethodDecoder.decode(this);
        bytes = NOTHING;
        return method;
    }

    int octet() {
        return BigEndian.octet(bytes, take(1));
    }

    int int16() {
        return BigEndian.int16(bytes, take(Short.BYTES));
    }

    int int32() {
        return BigEndian.int32(bytes, take(Integer.BYTES));
    }

    long int64() {
        return BigEndian.int64(bytes, take(Long.BYTES));
    }

    boolean firstBit() {
        bits = octet();
        return (bits & 1) != 0;
    }

    boolean nextBit() {
        bits >>= 1;
        return (bits & 1) != 0;
    }

    /** A short string that names something, and so has to be text. */
    String name() {
        int length = octet();
        String name = WireText.decodeValid(bytes, take(length), length);
        if (name == null) {
            throw new AmqpException(ReplyCode.FRAME_ERROR, "Malformed UTF-8 in shortstr");
        }
        return name;
    }

    String shortString() {
        int length = octet();
        return WireText.decode(bytes, take(length), length);
    }

    String exchange() {
        int length = octet();
        return lastExchange.decode(bytes, take(length), length);
    }

    String routingKey() {
        int length = octet();
        return lastRoutingKey.decode(bytes, take(length), length);
    }

    String longString() {
        return new String(longBytes(), UTF_8);
    }

    byte[] longBytes() {
        int from = take(int32());
        return Arrays.copyOfRange(bytes, from, at);
    }

    Map<String, @Nullable Object> table() {
        int from = at + Integer.BYTES;
        at = FieldScanner.validateTable(bytes, at, end);
        return FieldDecoder.entries(bytes, from, at);
    }

    ArgumentReader afterTicket() {
        take(Short.BYTES);
        return this;
    }

    /** Skips the reserved fields that end {@code method}. */
    Method beforeReserved(Method method) {
        at = end;
        return method;
    }

    void expectEnd() {
        if (at != end) {
            throw AmqpException.undecodable((end - at) + " bytes follow the method's arguments");
        }
    }

    private int take(int length) {
        if (length < 0 || length > end - at) {
            throw AmqpException.undecodable("the method's arguments are cut short");
        }
        at += length;
        return at - length;
    }

    /** A run of messages mostly has one address; reusing its String also reuses its hash code. */
    private static final class LastString {
        private byte[] encoded = NOTHING;
        private String text = "";

        String decode(byte[] bytes, int from, int length) {
            if (length == 0) {
                return "";
            }
            if (!Arrays.equals(encoded, 0, encoded.length, bytes, from, from + length)) {
                encoded = Arrays.copyOfRange(bytes, from, from + length);
                text = WireText.decode(encoded);
            }
            return text;
        }
    }
}
