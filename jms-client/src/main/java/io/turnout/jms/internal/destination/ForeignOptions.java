package io.turnout.jms.internal.destination;

/** What to do instead of a destination option of ActiveMQ, Artemis or IBM MQ that Turnout lacks. */
final class ForeignOptions {
    private ForeignOptions() {}

    static String insteadOf(String option) {
        return switch (option) {
            case "consumer.selector" -> "pass the selector to createConsumer";
            case "consumer.noLocal" -> "pass noLocal to createConsumer";
            case "consumer.retroactive" -> "a topic keeps no history, so use a durable subscription";
            case "consumer.dispatchAsync", "readAheadAllowed" -> "remove it: messages are always pushed ahead";
            case "consumer-window-size" -> "write consumer.prefetchSize=N, or prefetchBytes=N in the URL";
            case "consumer.maximumPendingMessageLimit", "ring-size" -> "set max-length in a policy";
            case "auto-delete", "auto-delete-delay", "auto-delete-message-count", "purge-on-no-consumers" ->
                "set expires in a policy, or use a temporary queue";
            case "max-consumers" -> "for one consumer at a time write exclusive=true";
            case "non-destructive" -> "read the queue with a QueueBrowser";
            case "group-rebalance", "group-buckets", "group-first-key" ->
                "remove it: a group stays with its consumer until it is closed with JMSXGroupSeq=-1";
            case "filter-string" -> "give the consumer or subscription a selector";
            case "durable", "persistence" -> "set the producer's delivery mode; queues are always durable";
            case "expiry", "priority" -> "set it on the producer";
            case "targetClient", "CCSID", "encoding" -> "remove it: other clients get the bare body, text in UTF-8";
            case "max-delivery-attempts", "maximumRedeliveries" ->
                "write delivery-limit=N, the number of deliveries after the first";
            default ->
                "Turnout has consumer.exclusive, consumer.priority, consumer.prefetchSize, exclusive, last-value,"
                        + " last-value-key, delivery-limit, redelivery-delay, redelivery-multiplier and"
                        + " max-redelivery-delay";
        };
    }
}
