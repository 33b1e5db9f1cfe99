package io.turnout.broker.internal.amqp10.session;

import org.apache.qpid.protonj2.types.messaging.Outcome;
import org.jspecify.annotations.Nullable;

/** What takes the whole messages of an incoming link. */
sealed interface Recipient permits Publishing, Coordination {
    /** Returns the message's outcome, or throws to have it rejected. */
    Outcome take(byte[] message, @Nullable Transaction transaction);

    /** Its link has ended. */
    void release();
}
