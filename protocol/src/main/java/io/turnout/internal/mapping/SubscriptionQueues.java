package io.turnout.internal.mapping;

import io.turnout.internal.amqp.WireText;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The names of the queues behind named subscriptions, which a client needs in order to fill one directly. */
public final class SubscriptionQueues {
    /** Leaves room for the dead-letter prefix within a short string. */
    private static final int MAX_BYTES = 240;

    private static final int KEPT_CHARACTERS = 48;

    private SubscriptionQueues() {}

    public static String named(boolean durable, @Nullable String clientId, String name) {
        String prefix = durable ? "amq.durable." : "amq.shared.";
        return fit(prefix + (clientId == null ? "" : escape(clientId) + "/") + escape(name));
    }

    /** The name itself, or a shorter one that stands for it alone. */
    public static String fit(String name) {
        byte[] bytes = WireText.encode(name);
        if (bytes.length <= MAX_BYTES) {
            return name;
        }
        return name.substring(0, name.offsetByCodePoints(0, KEPT_CHARACTERS)) + "%%" + UUID.nameUUIDFromBytes(bytes);
    }

    /** Makes the text fit to stand on either side of a slash. */
    public static String escape(String part) {
        return part.replace("%", "%25").replace("/", "%2F");
    }
}
