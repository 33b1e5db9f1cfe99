package io.turnout.jms.internal.destination;

import jakarta.jms.JMSException;

/** The connection through which a temporary destination is deleted. */
@FunctionalInterface
public interface TemporaryOwner {
    void delete(TurnoutDestination destination) throws JMSException;
}
