package io.turnout.jms.internal.wire;

import io.turnout.internal.amqp.ReplyCode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.TransactionRolledBackException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What became of a request: the broker's reply, or the loss of the connection before it came. */
public record Answer(int code, String text, Map<String, @Nullable Object> results) {
    static final Answer DONE = new Answer(ReplyCode.REPLY_SUCCESS.code(), "", Map.of());
    private static final int LOST = -1;

    static Answer lost(String why) {
        return new Answer(LOST, why, Map.of());
    }

    public boolean isOk() {
        return code == ReplyCode.REPLY_SUCCESS.code();
    }

    public boolean isLost() {
        return code == LOST;
    }

    public Answer orThrow() throws JMSException {
        if (!isOk()) {
            throw toException();
        }
        return this;
    }

    /** A whole-number result, or 0 if there is none. */
    public long number(String name) {
        return results.get(name) instanceof Number number ? number.longValue() : 0;
    }

    public JMSException toException() {
        if (isLost()) {
            return new JMSException("The connection to the broker was lost: " + text);
        }
        String errorCode = Integer.toString(code);
        return switch (String.valueOf(results.get("reason"))) {
            case "client-id" -> new InvalidClientIDException(text, errorCode);
            case "foreign-temporary" -> new InvalidDestinationException(text, errorCode);
            case "selector" -> new InvalidSelectorException(text, errorCode);
            case "state" -> new IllegalStateException(text, errorCode);
            case "rolled-back" -> new TransactionRolledBackException(text, errorCode);
            default -> byCode(errorCode);
        };
    }

    private JMSException byCode(String errorCode) {
        if (code == ReplyCode.ACCESS_REFUSED.code()) {
            return new JMSSecurityException(text, errorCode);
        }
        if (code == ReplyCode.NOT_FOUND.code()) {
            return new InvalidDestinationException(text, errorCode);
        }
        if (code == ReplyCode.CONTENT_TOO_LARGE.code() || code == ReplyCode.RESOURCE_ERROR.code()) {
            return new ResourceAllocationException(text, errorCode);
        }
        return new JMSException(text, errorCode);
    }
}
