package io.turnout.benchmarks.load;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;

/** Opens connections to the broker that is being measured. */
public interface Connector {
    Connection connect() throws JMSException;
}
