package io.turnout.broker.internal.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.amqp.ReplyCode;
import java.nio.ByteBuffer;

/** A user name and password, read from a SASL response. */
public record Credentials(String user, String password) {
    public static final String PLAIN = "PLAIN";

    /** The mechanism that has no credentials: the client's certificate names the user. */
    public static final String EXTERNAL = "EXTERNAL";

    public static Credentials parse(String mechanism, byte[] response) {
        return switch (mechanism) {
            case PLAIN -> plain(response);
            case "AMQPLAIN" -> table(response);
            default ->
                throw new AmqpException(
                        ReplyCode.COMMAND_INVALID, "unknown authentication mechanism '" + mechanism + "'");
        };
    }

    private static Credentials plain(byte[] response) {
        String[] parts = new String(response, UTF_8).split("\0", -1);
        if (parts.length != 3) {
            throw new AmqpException(ReplyCode.SYNTAX_ERROR, "the PLAIN response is malformed");
        }
        return new Credentials(parts[1], parts[2]);
    }

    private static Credentials table(byte[] response) {
        ByteBuffer prefixed = ByteBuffer.allocate(Integer.BYTES + response.length);
        Table fields = new Table(FieldTables.decode(
                prefixed.putInt(response.length).put(response).array()));
        return new Credentials(fields.text("LOGIN"), fields.text("PASSWORD"));
    }

    @Override
    public String toString() {
        return user;
    }
}
