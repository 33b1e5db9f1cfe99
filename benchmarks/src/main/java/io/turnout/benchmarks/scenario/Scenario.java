package io.turnout.benchmarks.scenario;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;

import io.turnout.benchmarks.load.Payload;
import io.turnout.benchmarks.load.Workload;
import java.util.Locale;

/** The rows of the results table. */
public enum Scenario {
    TRANSIENT,
    DURABLE_1,
    DURABLE_16,
    DURABLE_ASYNC,
    TX_100,
    FANOUT_10,
    SELECTORS_1000,
    DEEP_SELECTOR,
    RPC,
    MDB,
    MDB_DATABASE;

    public Workload newWorkload() {
        return switch (this) {
            case TRANSIENT -> new QueueStream(1, Payload.SMALL, NON_PERSISTENT);
            case DURABLE_1 -> new QueueStream(1, Payload.KIBIBYTE, PERSISTENT);
            case DURABLE_16 -> new QueueStream(16, Payload.KIBIBYTE, PERSISTENT);
            case DURABLE_ASYNC -> new AsyncStream(1000);
            case TX_100 -> new TransactedStream(100);
            case FANOUT_10 -> new Fanout(10);
            case SELECTORS_1000 -> new TopicSelectors(1000);
            case DEEP_SELECTOR -> new DeepSelector(50_000);
            case RPC -> new RequestReply();
            case MDB -> new BeanRelay(false);
            case MDB_DATABASE -> new BeanRelay(true);
        };
    }

    /** Whether a bean in an application server does the work between the driver's sends and receives. */
    public boolean needsServer() {
        return this == MDB || this == MDB_DATABASE;
    }

    public Unit unit() {
        return this == RPC ? Unit.MICROSECONDS : Unit.PER_SECOND;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
