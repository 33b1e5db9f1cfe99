package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.queue.QueueArguments;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.ReplyCode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a message's {@code expiration} property, and refuses a bad one in RabbitMQ's words. */
final class Expiration {
    private static final Pattern LEADING_INTEGER = Pattern.compile("[+-]?\\d+");

    private Expiration() {}

    /** When the message expires, or 0 for never. JMS takes a life too long to count for an endless one. */
    static long deadline(MessageProperties message, Intake.Manner manner, long now) {
        long life = millis(message);
        if (life <= QueueArguments.MAX_TTL_MILLIS) {
            return now + life;
        }
        String text = message.expiration();
        if (text == null || manner == Intake.Manner.JMS) {
            return 0;
        }
        throw invalid(text, "{value_too_large," + life + "}");
    }

    /** The time to live, which is the largest long if there is none. */
    static long millis(MessageProperties message) {
        String text = message.expiration();
        if (text == null) {
            return Long.MAX_VALUE;
        }
        long life;
        try {
            life = Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw invalid(text, whyNotALong(text));
        }
        if (life < 0) {
            throw invalid(text, "{value_negative," + life + "}");
        }
        return life;
    }

    private static String whyNotALong(String text) {
        Matcher number = LEADING_INTEGER.matcher(text);
        if (!number.lookingAt()) {
            return "no_integer";
        }
        String rest = text.substring(number.end());
        return rest.isEmpty() ? "{value_too_large," + text + "}" : "{leftover_string,\"" + rest + "\"}";
    }

    private static AmqpException invalid(String text, String why) {
        return new AmqpException(ReplyCode.PRECONDITION_FAILED, "invalid expiration '" + text + "': " + why);
    }
}
