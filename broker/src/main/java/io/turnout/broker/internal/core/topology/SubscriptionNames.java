package io.turnout.broker.internal.core.topology;

import io.turnout.internal.amqp.WireText;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The names of the queues and exchanges behind subscriptions. All begin with {@code amq.}, which no client can declare. */
final class SubscriptionNames {
    /** Leaves room for the dead-letter prefix within a short string. */
    private static final int MAX_BYTES = 240;

    private static final int KEPT_CHARACTERS = 48;
    private static final String SELECTORS_PREFIX = "amq.selectors.";

    private SubscriptionNames() {}

    static String named(boolean durable, @Nullable String clientId, String name) {
        String prefix = durable ? "amq.durable." : "amq.shared.";
        return fit(prefix + (clientId == null ? "" : escape(clientId) + "/") + escape(name));
    }

    static String anonymous(long id) {
        return "amq.subscriber." + Long.toString(id, Character.MAX_RADIX);
    }

    static boolean isSelectorExchange(String name) {
        return name.startsWith(SELECTORS_PREFIX);
    }

    static String selectorExchange(String exchange, String routingKey) {
        return fit(SELECTORS_PREFIX + escape(exchange) + "/" + escape(routingKey));
    }

    static String fit(String name) {
        byte[] bytes = WireText.encode(name);
        if (bytes.length <= MAX_BYTES) {
            return name;
        }
        return name.substring(0, name.offsetByCodePoints(0, KEPT_CHARACTERS)) + "%%" + UUID.nameUUIDFromBytes(bytes);
    }

    private static String escape(String part) {
        return part.replace("%", "%25").replace("/", "%2F");
    }
}
