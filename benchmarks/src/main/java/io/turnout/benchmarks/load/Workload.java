package io.turnout.benchmarks.load;

import jakarta.jms.JMSException;

/** What a scenario's clients do. An instance serves one run. */
public interface Workload {
    /** Makes the consumers and producers. Deliveries and repeated steps begin once this returns. */
    void prepare(Load load) throws JMSException;

    default boolean sendsAsynchronously() {
        return false;
    }

    /** Marks the start of the measured window. */
    default void windowOpened() {}

    /** The run's result, asked for as the window closes. */
    default double figure(double receivedPerSecond) {
        return receivedPerSecond;
    }
}
