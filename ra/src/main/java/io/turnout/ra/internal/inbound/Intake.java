package io.turnout.ra.internal.inbound;

import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import org.jspecify.annotations.Nullable;

/**
 * What a bean consumes, and how.
 *
 * @param subscription how the sessions share a topic; null for a queue
 * @param localTransactions whether a session's own transaction stands in for XA
 */
public record Intake(
        Destination destination,
        @Nullable String selector,
        @Nullable Subscription subscription,
        int sessions,
        int acknowledgeMode,
        boolean localTransactions) {

    /** A subscription, whose name is {@code derived} if nobody chose it and no other bean may have it. */
    public record Subscription(String name, boolean durable, boolean derived) {}

    MessageConsumer consumerOn(Session session) throws JMSException {
        if (subscription == null) {
            return session.createConsumer(destination, selector);
        }
        return subscription.durable()
                ? session.createSharedDurableConsumer((Topic) destination, subscription.name(), selector)
                : session.createSharedConsumer((Topic) destination, subscription.name(), selector);
    }
}
