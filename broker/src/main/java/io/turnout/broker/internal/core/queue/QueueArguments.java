package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.routing.ErlangText;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
            "x-queue-mode",
            "x-queue-version",
            "x-delivery-limit",
            "x-single-active-consumer",
            "x-queue-leader-locator",
            "x-queue-master-locator",
            "x-max-in-memory-length",
            "x-max-in-memory-bytes",
            "x-quorum-initial-group-size",
            "x-dead-letter-strategy",
            "x-last-value-key",
            "x-redelivery-delay",
            "x-redelivery-multiplier",
            "x-max-redelivery-delay");

    /** Ten years, RabbitMQ's bound on any time to live. */
    public static final long MAX_TTL_MILLIS = 315_360_000_000L;

    public static final String QUORUM = "quorum";

    private static final int MAX_MULTIPLIER = 1000;

    /** What {@link #isMultiplier} admits, for errors. */
    public static final String MULTIPLIERS = "a number from 1 to " + MAX_MULTIPLIER;

    private static final String CLASSIC = "classic";
    private static final List<String> CLASSIC_ONLY =
            List.of("x-max-priority", "x-queue-mode", "x-queue-version", "x-queue-master-locator");
    private static final List<String> QUORUM_ONLY = List.of(
            "x-max-in-memory-length", "x-max-in-memory-bytes", "x-quorum-initial-group-size", "x-dead-letter-strategy");
    private static final List<String> STREAM_ONLY =
            List.of("x-max-age", "x-initial-cluster-size", "x-stream-max-segment-size-bytes");
    private static final int MAX_PRIORITY = 255;
    private static final long QUORUM_DELIVERY_LIMIT = 20;

    private final String subject;
    private final Map<String, @Nullable Object> arguments;

    private QueueArguments(String subject, Map<String, @Nullable Object> arguments) {
        this.subject = subject;
        this.arguments = arguments;
    }

    /** The subject is the queue, as errors should name it. */
    public static QueueSettings parse(String subject, Map<String, @Nullable Object> arguments) {
        QueueSettings settings = new QueueArguments(subject, arguments).settings();
        return settings.equals(Plain.SETTINGS) ? Plain.SETTINGS : settings;
    }

    /** Most queues share these, which then stay in the processor's cache. */
    private static final class Plain {
        static final QueueSettings SETTINGS = new QueueArguments("", Map.of()).settings();
    }

    public static Object typeOf(Map<String, @Nullable Object> arguments) {
        return Objects.requireNonNullElse(arguments.get("x-queue-type"), CLASSIC);
    }

    /** Refuses what RabbitMQ refuses of a queue of this type, so that a program which works here works there. */
    public static void checkFitsType(String subject, QueueDeclaration asked) {
        Object type = typeOf(asked.arguments());
        boolean quorum = type.equals(QUORUM);
        if (quorum || type.equals(CLASSIC)) {
            refuseAny(quorum ? CLASSIC_ONLY : QUORUM_ONLY, subject, asked);
            refuseAny(STREAM_ONLY, subject, asked);
        }
        if (quorum && (asked.autoDelete() || !asked.survivesRestart())) {
            String shared = asked.exclusive() ? "exclusive-owner" : "non-durable";
            throw refusal("invalid property '" + (asked.autoDelete() ? "auto-delete" : shared) + "' for " + subject);
        }
    }

    private static void refuseAny(List<String> names, String subject, QueueDeclaration asked) {
        for (String name : names) {
            if (asked.arguments().containsKey(name)) {
                throw refusal("invalid arg '" + name + "' for " + subject + " of queue type rabbit_"
                        + typeOf(asked.arguments()) + "_queue");
            }
        }
    }

    /** The priority in the arguments of a consumer of the subject. */
    public static int consumerPriority(String subject, Map<String, @Nullable Object> arguments) {
        long priority = new QueueArguments(subject, arguments).integer("x-priority", 0);
        return (int) Math.max(Integer.MIN_VALUE, Math.min(priority, Integer.MAX_VALUE));
    }

    /** An argument of a queue or an exchange that names an exchange. */
    public static @Nullable String exchangeName(String subject, Map<String, @Nullable Object> arguments, String name) {
        Object value = arguments.get(name);
        if (arguments.containsKey(name) && !(value instanceof String)) {
            throw refusal("invalid type '" + ErlangText.typeName(value) + "' for arg '" + name + "' in " + subject);
        }
        return (String) value;
    }

    private QueueSettings settings() {
        checkChoice("x-queue-type", List.of(CLASSIC, QUORUM), "unsupported queue type '%s'; use classic or quorum");
        checkChoice("x-queue-mode", List.of("default", "lazy"), "\"unsupported queue mode '%s'\"");
        checkChoice(
                "x-queue-leader-locator",
                List.of("client-local", "balanced", "random", "least-leaders"),
                "invalid_queue_locator_arg");
        long version = integer("x-queue-version", 1);
        if (version != 1 && version != 2) {
            throw invalid("x-queue-version", "\"unsupported queue version '" + version + "'\"");
        }
        String deadLetterExchange = exchangeName(subject, arguments, "x-dead-letter-exchange");
        String deadLetterRoutingKey = text("x-dead-letter-routing-key");
        if (deadLetterRoutingKey != null && deadLetterExchange == null) {
            throw invalid("x-dead-letter-routing-key", "routing_key_but_no_dlx_defined");
        }
        long expires = number("x-expires", MAX_TTL_MILLIS);
        if (expires == 0) {
            throw invalid("x-expires", "{value_zero,0}");
        }
        return new QueueSettings(
                number("x-message-ttl", MAX_TTL_MILLIS),
                expires,
                number("x-max-length", Long.MAX_VALUE),
                number("x-max-length-bytes", Long.MAX_VALUE),
                overflow(),
                number("x-max-priority", MAX_PRIORITY),
                Redelivery.of(
                        deliveryLimit(),
                        number("x-redelivery-delay", MAX_TTL_MILLIS),
                        multiplier(),
                        number("x-max-redelivery-delay", MAX_TTL_MILLIS)),
                consumerTimeout(),
                flag("x-single-active-consumer"),
                text("x-last-value-key"),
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

    private long deliveryLimit() {
        long limit = integer(
                "x-delivery-limit", typeOf(arguments).equals(QUORUM) ? QUORUM_DELIVERY_LIMIT : QueueSettings.UNSET);
        return limit < 0 ? Integer.MAX_VALUE : limit;
    }

    private @Nullable Double multiplier() {
        Object value = arguments.get("x-redelivery-multiplier");
        if (value == null) {
            return null;
        }
        if (value instanceof Number number && isMultiplier(number)) {
            return number.doubleValue();
        }
        throw invalid("x-redelivery-multiplier", "expected " + MULTIPLIERS);
    }

    public static boolean isMultiplier(Number number) {
        return number.doubleValue() >= 1 && number.doubleValue() <= MAX_MULTIPLIER;
    }

    /** RabbitMQ does not check this one, so a value that makes no sense is ignored. */
    private long consumerTimeout() {
        return arguments.get("x-consumer-timeout") instanceof Number millis && millis.longValue() > 0
                ? Math.min(millis.longValue(), MAX_TTL_MILLIS)
                : QueueSettings.UNSET;
    }

    private long integer(String name, long otherwise) {
        Object value = arguments.getOrDefault(name, otherwise);
        if (value instanceof Byte || value instanceof Short || value instanceof Integer || value instanceof Long) {
            return ((Number) value).longValue();
        }
        throw invalid(name, "\"expected integer, got " + ErlangText.typeName(value) + "\"");
    }

    private long number(String name, long max) {
        long number = integer(name, QueueSettings.UNSET);
        if (number < 0) {
            throw invalid(name, "{value_negative," + number + "}");
        }
        if (number > max && arguments.containsKey(name)) {
            throw invalid(name, (max == MAX_PRIORITY ? "{max_value_exceeded," : "{value_too_large,") + number + "}");
        }
        return number;
    }

    private void checkChoice(String name, List<String> choices, String complaint) {
        String choice = text(name);
        if (choice != null && !choices.contains(choice)) {
            throw invalid(name, complaint.replace("%s", choice));
        }
    }

    private @Nullable String text(String name) {
        Object value = arguments.get(name);
        if (arguments.containsKey(name) && !(value instanceof String)) {
            throw unacceptableType(name);
        }
        return (String) value;
    }

    private boolean flag(String name) {
        if (arguments.getOrDefault(name, false) instanceof Boolean value) {
            return value;
        }
        throw unacceptableType(name);
    }

    private AmqpException unacceptableType(String name) {
        return invalid(name, "{unacceptable_type," + ErlangText.typeName(arguments.get(name)) + "}");
    }

    private AmqpException invalid(String name, String why) {
        return refusal("invalid arg '" + name + "' for " + subject + ": " + why);
    }

    private static AmqpException refusal(String detail) {
        return new AmqpException(ReplyCode.PRECONDITION_FAILED, detail);
    }
}
