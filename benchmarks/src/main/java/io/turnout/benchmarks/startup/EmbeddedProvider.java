package io.turnout.benchmarks.startup;

import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.ConnectionFactory;
import java.util.Locale;
import org.apache.activemq.ActiveMQConnectionFactory;

/** Brokers that a URL starts in the caller's JVM, and that keep nothing. */
enum EmbeddedProvider {
    TURNOUT {
        @Override
        ConnectionFactory newFactory() {
            return new TurnoutConnectionFactory("embedded:");
        }
    },
    /** Its broker stops with the last connection. */
    ACTIVEMQ {
        @Override
        ConnectionFactory newFactory() {
            return new ActiveMQConnectionFactory("vm://localhost?broker.persistent=false&broker.useJmx=false");
        }
    };

    abstract ConnectionFactory newFactory();

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
