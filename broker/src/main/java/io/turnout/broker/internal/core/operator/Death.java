package io.turnout.broker.internal.core.operator;

import io.turnout.broker.internal.core.message.Address;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.JmsHeaders;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The newest entry of a message's {@code x-death} header.
 *
 * @param count how often it has died in that queue for that reason
 */
public record Death(
        String reason,
        String queue,
        Address address,
        long count,
        @Nullable Instant time) {
    /** Null if the message is no dead letter. Anyone can write the header, so nothing about it is taken for granted. */
    public static @Nullable Death of(MessageProperties message) {
        if (message.header(JmsHeaders.DEATHS) instanceof List<?> deaths
                && !deaths.isEmpty()
                && deaths.get(0) instanceof Map<?, ?> death
                && death.get("reason") instanceof String reason
                && death.get("queue") instanceof String queue) {
            Object key = death.get("routing-keys") instanceof List<?> keys && !keys.isEmpty() ? keys.get(0) : null;
            return new Death(
                    reason,
                    queue,
                    new Address(shortText(death.get("exchange")), shortText(key)),
                    death.get("count") instanceof Number count ? count.longValue() : 1,
                    death.get("time") instanceof Instant time ? time : null);
        }
        return null;
    }

    private static String shortText(@Nullable Object value) {
        return value instanceof String text && WireText.fitsShortString(text) ? text : "";
    }
}
