package io.turnout.jms.internal.message;

import jakarta.jms.JMSException;

/** What {@link Message#acknowledge()} does for a received message. */
@FunctionalInterface
public interface Acknowledger {
    void acknowledge(TurnoutMessage message) throws JMSException;
}
