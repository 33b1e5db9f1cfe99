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

    /** In milliseconds. */
    public static final String DELIVERY_DELAY = "x-opt-delivery-delay";

    // ActiveMQ's scheduling properties, and Artemis's.
    public static final String SCHEDULED_DELAY = "AMQ_SCHEDULED_DELAY";
    public static final String SCHEDULED_PERIOD = "AMQ_SCHEDULED_PERIOD";
    public static final String SCHEDULED_REPEAT = "AMQ_SCHEDULED_REPEAT";
    public static final String SCHEDULED_CRON = "AMQ_SCHEDULED_CRON";
    public static final String SCHEDULED_DELIVERY = "_AMQ_SCHED_DELIVERY";

    /** Artemis's property for an ID that makes a repeated send harmless. */
    public static final String DUPLICATE_ID = "_AMQ_DUPL_ID";

    /** The same for whoever passes on others' messages: it counts instead of theirs, and readers do not see it. */
    public static final String DEDUP_ID = "x-opt-dedup-id";

    // Values past the 255 bytes of their basic property.
    public static final String MESSAGE_ID = "x-message-id";
    public static final String CORRELATION_ID = "x-correlation-id";
    public static final String TYPE = "x-jms-type";

    public static final String GROUP_ID = "JMSXGroupID";
    public static final String GROUP_SEQ = "JMSXGroupSeq";

    public static final String DEATHS = "x-death";

    // What only AMQP 1.0 has: its address, how the body was encoded, exact forms of headers, and all the rest.
    public static final String AMQP_TO = "x-amqp-to";
    public static final String AMQP_BODY = "x-amqp-body";
    public static final String AMQP_EXACT = "x-amqp-exact";
    public static final String AMQP_REST = "x-amqp-rest";

    /** The binding or consumer argument that holds a selector. */
    public static final String SELECTOR_ARGUMENT = "x-filter-jms-selector";

    private JmsHeaders() {}

    /** Whether only the mapping writes this header. */
    public static boolean isReserved(String name) {
        return switch (name) {
            case KIND, TYPES, DESTINATION, REPLY_TO, TIMESTAMP, EXPIRATION, TYPE, AMQP_TO -> true;
            default -> false;
        };
    }

    /** Whether the header serves to restore an AMQP 1.0 message. It is no property, but stays with the message. */
    public static boolean isCarried(String name) {
        return switch (name) {
            case AMQP_BODY, AMQP_EXACT, AMQP_REST -> true;
            default -> false;
        };
    }

    /** Whether the header is an instruction for one send, which would be stale on a message sent again. */
    public static boolean isSpent(String name) {
        return switch (name) {
            case DELIVERY_TIME, DELIVERY_DELAY, SCHEDULED_DELIVERY, DEDUP_ID -> true;
            case SCHEDULED_DELAY, SCHEDULED_PERIOD, SCHEDULED_REPEAT, SCHEDULED_CRON -> true;
            default -> false;
        };
    }
}
