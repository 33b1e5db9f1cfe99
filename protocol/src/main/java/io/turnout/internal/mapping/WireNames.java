package io.turnout.internal.mapping;

/** The exchange and name prefixes that JMS destinations use on the broker. */
public final class WireNames {
    public static final String TOPIC_EXCHANGE = "amq.topic";

    /** Publishing to this prefix and a topic's name, on the default exchange, reaches that topic. */
    public static final String TOPIC_REPLY_PREFIX = "amq.topic.";

    public static final String TEMPORARY_QUEUE_PREFIX = "amq.tmp-queue.";
    public static final String TEMPORARY_TOPIC_PREFIX = "amq.tmp-topic.";

    private WireNames() {}
}
