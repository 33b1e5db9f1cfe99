package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.queue.QueueArguments;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.HeaderNames;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.JmsHeaders;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * When a publisher wants its message delivered, in our spelling or another provider's.
 *
 * @param firstMillis 0 for at once
 * @param postponesExpiry whether the time to live starts at each delivery, as in ActiveMQ
 */
record Timing(long firstMillis, long periodMillis, int repeats, boolean postponesExpiry) {
    static final int MAX_REPEATS = 1000;

    /** These count from arrival, so they are taken off a message, lest a reader that sends it on be delayed again. */
    private static final List<String> RELATIVE = List.of(
            JmsHeaders.DELIVERY_DELAY,
            JmsHeaders.SCHEDULED_DELAY,
            JmsHeaders.SCHEDULED_PERIOD,
            JmsHeaders.SCHEDULED_REPEAT);

    private static final HeaderNames RESTATED =
            HeaderNames.of(Stream.concat(RELATIVE.stream(), Stream.of(JmsHeaders.SCHEDULED_DELIVERY))
                    .toArray(String[]::new));

    static Timing at(long millis) {
        return new Timing(millis, 0, 0, false);
    }

    /** A time that is still to come counts before a delay. One that has passed is left over from an earlier send. */
    static Timing of(MessageProperties message, long now) {
        if (message.header(JmsHeaders.SCHEDULED_CRON) instanceof String cron && !cron.isBlank()) {
            throw refusal(JmsHeaders.SCHEDULED_CRON + " is not supported; send from a scheduler in the application,"
                    + " or give each message its delay in " + JmsHeaders.SCHEDULED_DELAY);
        }
        long repeats = number(message, JmsHeaders.SCHEDULED_REPEAT);
        if (repeats < 0 || repeats > MAX_REPEATS) {
            throw refusal(JmsHeaders.SCHEDULED_REPEAT + " must be from 0 to " + MAX_REPEATS + ", not " + repeats
                    + "; for more, have the consumer send the next message with a delay");
        }
        long period = duration(message, JmsHeaders.SCHEDULED_PERIOD);
        long scheduledDelay = duration(message, JmsHeaders.SCHEDULED_DELAY);
        long delay = scheduledDelay > 0 ? scheduledDelay : duration(message, JmsHeaders.DELIVERY_DELAY);
        long time = Math.max(number(message, JmsHeaders.DELIVERY_TIME), number(message, JmsHeaders.SCHEDULED_DELIVERY));
        if (time > now) {
            return new Timing(Math.min(time, Long.MAX_VALUE / 2), period, (int) repeats, repeats > 0);
        }
        return new Timing(delay > 0 ? now + delay : 0, period, (int) repeats, scheduledDelay > 0 || repeats > 0);
    }

    /** When a copy is due, or 0 for at once. The message itself is copy 0. */
    long dueMillis(int copy, long now) {
        long due = Math.max(firstMillis, now) + copy * periodMillis;
        return due > now ? due : 0;
    }

    /** The properties of a copy, which state its delivery time in our own header. */
    MessageProperties stamp(MessageProperties sent, int copy, long now) {
        if (!sent.hasHeaderMatching(RESTATED)) {
            return sent;
        }
        MessageProperties.Builder stamped = sent.toBuilder();
        RELATIVE.forEach(stamped::removeHeader);
        long due = dueMillis(copy, now);
        if (due != 0) {
            stamped.header(JmsHeaders.DELIVERY_TIME, due);
            if (postponesExpiry) {
                postponeExpiry(sent, stamped, due - now);
            }
        }
        // A consumer that drops repeats by their message ID must not take the copies for such.
        String id = sent.messageId();
        if (copy > 0 && id != null && WireText.fitsShortString(id + ":" + copy)) {
            stamped.messageId(id + ":" + copy);
        }
        return stamped.build();
    }

    private static void postponeExpiry(MessageProperties sent, MessageProperties.Builder stamped, long millis) {
        long life = Expiration.millis(sent);
        if (life <= QueueArguments.MAX_TTL_MILLIS) {
            stamped.expiration(Long.toString(life + millis));
            if (sent.header(JmsHeaders.EXPIRATION) instanceof Long expiration) {
                stamped.header(JmsHeaders.EXPIRATION, expiration + millis);
            }
        }
    }

    private static long duration(MessageProperties message, String name) {
        return Math.max(0, Math.min(number(message, name), QueueArguments.MAX_TTL_MILLIS));
    }

    /** JMS reads a string property as a number, and frameworks that take headers from text rely on that. */
    private static long number(MessageProperties message, String name) {
        Object value = message.header(name);
        if (value == null) {
            return 0;
        } else if (value instanceof Number number) {
            return number.longValue();
        } else if (value instanceof Instant time) {
            return TimeUnit.SECONDS.toMillis(time.getEpochSecond());
        } else if (value instanceof String text && text.strip().matches("-?[0-9]{1,18}")) {
            return Long.parseLong(text.strip());
        }
        throw refusal(name + " must be a whole number");
    }

    private static AmqpException refusal(String detail) {
        return new AmqpException(ReplyCode.PRECONDITION_FAILED, detail);
    }
}
