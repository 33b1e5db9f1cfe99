package io.turnout.broker.internal.core.queue;

import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and checks the arguments of a queue declaration. */
public final class QueueArguments {
    /** The arguments that must match when a queue is declared again. */
    public static final List<String> COMPARED = List.of(
            "x-expires",
            "x-message-ttl",
            "x-dead-letter-exchange",
            "x-dead-letter-routing-key",
            "x-max-length",
            "x-max-length-bytes",
            "x-max-priority",
            "x-overflow",
            "x-delivery-limit",
            "x-single-active-consumer");

    /** Ten years, RabbitMQ's bound on any time to live. */
    public static final long MAX_TTL_MILLIS = 315_360_000_000L;

    private static final int MAX_PRIORITY = 255;

    private final String subject;
    private final Map<String, @Nullable Object> arguments;

    private QueueArguments(String subject, Map<String, @Nullable Object> arguments) {
        this.subject = subject;
        this.arguments = arguments;
    }

    /** The subject is the queue, as errors should name it. */
    public static QueueSettings parse(String subject, Map<String, @Nullable Object> arguments) {
        return new QueueArguments(subject, arguments).settings();
    }

    private QueueSettings settings() {
        String type = text("x-queue-type");
        if (type != null && !type.equals("classic") && !type.equals("quorum")) {
            throw invalid("x-queue-type", "unsupported queue type '" + type + "'; use classic or quorum");
        }
        String deadLetterExchange = text("x-dead-letter-exchange");
        String deadLetterRoutingKey = text("x-dead-letter-routing-key");
        if (deadLetterRoutingKey != null && deadLetterExchange == null) {
            throw invalid("x-dead-letter-routing-key", "routing_key_but_no_dlx_defined");
        }
        long expires = number("x-expires", MAX_TTL_MILLIS);
        if (expires == 0) {
            throw invalid("x-expires", "{value_zero,0}");
        }
        boolean unlimitedDeliveries = arguments.get("x-delivery-limit") instanceof Number n && n.longValue() < 0;
        return new QueueSettings(
                number("x-message-ttl", MAX_TTL_MILLIS),
                expires,
                number("x-max-length", Long.MAX_VALUE),
                number("x-max-length-bytes", Long.MAX_VALUE),
                overflow(),
                number("x-max-priority", MAX_PRIORITY),
                unlimitedDeliveries ? Integer.MAX_VALUE : number("x-delivery-limit", Long.MAX_VALUE),
                flag("x-single-active-consumer"),
                deadLetterExchange,
                deadLetterRoutingKey);
    }

    private QueueSettings.Overflow overflow() {
        String mode = text("x-overflow");
        return switch (mode == null ? "drop-head" : mode) {
            case "drop-head" -> QueueSettings.Overflow.DROP_HEAD;
            case "reject-publish" -> QueueSettings.Overflow.REJECT_PUBLISH;
            case "reject-publish-dlx" -> QueueSettings.Overflow.REJECT_PUBLISH_DLX;
            default -> throw invalid("x-overflow", "invalid_overflow");
        };
    }

    private long number(String name, long max) {
        if (!arguments.containsKey(name)) {
            return QueueSettings.UNSET;
        }
        Object value = arguments.get(name);
        if (!(value instanceof Byte || value instanceof Short || value instanceof Integer || value instanceof Long)) {
            throw invalid(name, "expected integer, got " + value);
        }
        long number = ((Number) value).longValue();
        if (number < 0) {
            throw invalid(name, "{value_negative," + number + "}");
        }
        if (number > max) {
            throw invalid(name, "{value_too_large," + number + "}");
        }
        return number;
    }

    private @Nullable String text(String name) {
        Object value = arguments.get(name);
        if (arguments.containsKey(name) && !(value instanceof String)) {
            throw invalid(name, "expected a string, got " + value);
        }
        return (String) value;
    }

    private boolean flag(String name) {
        if (arguments.getOrDefault(name, false) instanceof Boolean value) {
            return value;
        }
        throw invalid(name, "expected a boolean, got " + arguments.get(name));
    }

    private AmqpException invalid(String name, String why) {
        return new AmqpException(
                ReplyCode.PRECONDITION_FAILED, "invalid arg '" + name + "' for " + subject + ": " + why);
    }
}
