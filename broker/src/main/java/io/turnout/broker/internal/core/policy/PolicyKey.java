package io.turnout.broker.internal.core.policy;

import io.turnout.broker.internal.core.queue.QueueArguments;
import io.turnout.internal.amqp.WireText;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The keys of a policy's definition. Each but the last stands for the queue argument of its name with {@code x-}. */
public enum PolicyKey {
    MESSAGE_TTL,
    EXPIRES,
    MAX_LENGTH,
    MAX_LENGTH_BYTES,
    OVERFLOW,
    DEAD_LETTER_EXCHANGE,
    DEAD_LETTER_ROUTING_KEY,
    DELIVERY_LIMIT,
    REDELIVERY_DELAY,
    REDELIVERY_MULTIPLIER,
    MAX_REDELIVERY_DELAY,
    LAST_VALUE_KEY,
    CONSUMER_TIMEOUT,
    ALTERNATE_EXCHANGE;

    private static final List<String> OVERFLOW_MODES = List.of("drop-head", "reject-publish", "reject-publish-dlx");
    private static final Map<String, PolicyKey> BY_TEXT =
            Arrays.stream(values()).collect(Collectors.toMap(PolicyKey::text, Function.identity()));

    private final String text = name().toLowerCase(Locale.ROOT).replace('_', '-');

    public static @Nullable PolicyKey find(String text) {
        return BY_TEXT.get(text);
    }

    public String text() {
        return text;
    }

    String queueArgument() {
        return "x-" + text;
    }

    /** The value as a policy keeps it: a string, a long or a double. */
    Object checked(@Nullable Object value) {
        return switch (this) {
            case MESSAGE_TTL, REDELIVERY_DELAY, MAX_REDELIVERY_DELAY -> number(value, 0, QueueArguments.MAX_TTL_MILLIS);
            case EXPIRES, CONSUMER_TIMEOUT -> number(value, 1, QueueArguments.MAX_TTL_MILLIS);
            case MAX_LENGTH, MAX_LENGTH_BYTES -> number(value, 0, Long.MAX_VALUE);
            case DELIVERY_LIMIT -> number(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case REDELIVERY_MULTIPLIER -> multiplier(value);
            case OVERFLOW -> overflow(value);
            case DEAD_LETTER_EXCHANGE, DEAD_LETTER_ROUTING_KEY, LAST_VALUE_KEY, ALTERNATE_EXCHANGE ->
                shortString(value);
        };
    }

    /** Of two limits the stricter holds, and a negative one is no limit. Of anything else the argument holds. */
    Object combine(Object argument, Object fromPolicy) {
        if (this != REDELIVERY_DELAY && argument instanceof Number own && fromPolicy instanceof Long limit) {
            return limit >= 0 && (own.longValue() < 0 || limit < own.longValue()) ? limit : own;
        }
        return argument;
    }

    private long number(@Nullable Object value, long min, long max) {
        if ((value instanceof Integer || value instanceof Long)
                && value instanceof Number number
                && number.longValue() >= min
                && number.longValue() <= max) {
            return number.longValue();
        }
        throw invalid("a whole number from " + min + " to " + max);
    }

    private double multiplier(@Nullable Object value) {
        if (value instanceof Number number && QueueArguments.isMultiplier(number)) {
            return number.doubleValue();
        }
        throw invalid(QueueArguments.MULTIPLIERS);
    }

    private String overflow(@Nullable Object value) {
        if (value instanceof String mode && OVERFLOW_MODES.contains(mode)) {
            return mode;
        }
        throw invalid("one of " + OVERFLOW_MODES);
    }

    private String shortString(@Nullable Object value) {
        if (value instanceof String name && WireText.fitsShortString(name)) {
            return name;
        }
        throw invalid("a string of at most " + WireText.SHORT_STRING_MAX_BYTES + " bytes");
    }

    private IllegalArgumentException invalid(String expected) {
        return new IllegalArgumentException("'" + text + "' must be " + expected);
    }
}
