package io.turnout.broker.internal.core.queue;

/** Why a delivered entry is going back, which decides what is held against it. */
public enum Comeback {
    /** The application never saw it. */
    UNSEEN,
    /** The connection was lost, and the application may have seen it. */
    UNKNOWN,
    /** A plain AMQP consumer had it. Only the queue's own delivery limit applies. */
    REQUEUED,
    /** A JMS application had it. Back-off and the default limit apply. */
    FAILED
}
