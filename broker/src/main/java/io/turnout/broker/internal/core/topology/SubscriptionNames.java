package io.turnout.broker.internal.core.topology;

import static io.turnout.internal.mapping.SubscriptionQueues.escape;
import static io.turnout.internal.mapping.SubscriptionQueues.fit;

/** The names that the broker alone needs behind subscriptions. All begin with {@code amq.}, which no client can declare. */
final class SubscriptionNames {
    private static final String SELECTORS_PREFIX = "amq.selectors.";

    private SubscriptionNames() {}

    static String anonymous(long id) {
        return "amq.subscriber." + Long.toString(id, Character.MAX_RADIX);
    }

    static boolean isSelectorExchange(String name) {
        return name.startsWith(SELECTORS_PREFIX);
    }

    static String selectorExchange(String exchange, String routingKey) {
        return fit(SELECTORS_PREFIX + escape(exchange) + "/" + escape(routingKey));
    }
}
