package io.turnout.internal.mapping;

/** Names of the headers and arguments that carry what JMS has and the basic properties lack. */
public final class JmsHeaders {
    /** The message type, where the content type does not tell it, and whether the body is null. */
    public static final String KIND = "x-jms-kind";

    /** One type letter for each entry of a map or stream body. */
    public static final String TYPES = "x-jms-types";

    /** The destination sent to, where exchange and routing key do not tell it. */
    public static final String DESTINATION = "x-jms-destination";

    /** The reply destination, where {@code reply_to} does not tell it. */
    public static final String REPLY_TO = "x-jms-reply-to";

    // Milliseconds since the epoch.
    public static final String TIMESTAMP = "x-jms-timestamp";
    public static final String EXPIRATION = "x-jms-expiration";
    public static final String DELIVERY_TIME = "x-opt-delivery-time";

    // Values past the 255 bytes of their basic property.
    public static final String MESSAGE_ID = "x-message-id";
    public static final String CORRELATION_ID = "x-correlation-id";
    public static final String TYPE = "x-jms-type";

    public static final String GROUP_ID = "JMSXGroupID";
    public static final String GROUP_SEQ = "JMSXGroupSeq";

    /** The binding or consumer argument that holds a selector. */
    public static final String SELECTOR_ARGUMENT = "x-filter-jms-selector";

    private JmsHeaders() {}

    /** Whether only the mapping writes this header. */
    public static boolean isReserved(String name) {
        return switch (name) {
            case KIND, TYPES, DESTINATION, REPLY_TO, TIMESTAMP, EXPIRATION, TYPE -> true;
            default -> false;
        };
    }

    /** Whether the header asks for a delay, in our spelling or another provider's. It is spent on delivery. */
    public static boolean isScheduling(String name) {
        return switch (name) {
            case DELIVERY_TIME, "x-opt-delivery-delay", "AMQ_SCHEDULED_DELAY", "_AMQ_SCHED_DELIVERY" -> true;
            default -> false;
        };
    }
}
