package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.message.Message;

/** What a queue needs from its virtual host. */
public interface QueueHost {
    String name();

    /** Republishes the message through the queue's dead-letter exchange or, if it has none, to its dead-letter queue. */
    void deadLetter(Queue from, Message message, DeathReason reason);

    /** The queue has lost its last consumer and is auto-delete, or has gone unused for too long. */
    void abandon(Queue queue);

    /** The sum over its queues, past and present. */
    Traffic traffic();

    /** A queue is about to hand the entry to the consumer. */
    default void delivering(Entry entry, Consumer consumer) {}
}
