package io.turnout.benchmarks.scenario;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;

import io.turnout.benchmarks.load.Payload;
import io.turnout.benchmarks.load.Schedule;
import io.turnout.benchmarks.load.Workload;
import io.turnout.benchmarks.provider.BeanServer;
import io.turnout.benchmarks.provider.Provider;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** The rows of the results table. */
public enum Scenario {
    TRANSIENT(4),
    DURABLE_1(1.3),
    DURABLE_16(2),
    DURABLE_ASYNC(3),
    TX_100(2.5),
    FANOUT_10(4),
    SELECTORS_1000(8),
    DEEP_SELECTOR(30),
    RPC(1.2),
    PERFTEST(4),
    PERFTEST_CONFIRMS,
    LARGE,
    MDB,
    MDB_DATABASE,
    SELECTORS_10000,
    TOPICS_1000,
    TOPICS_10000,
    DEPTH_100K,
    DEPTH_1M,
    DEEP_SELECTOR_500K,
    PACED_TRANSIENT,
    PACED_DURABLE_16;

    private final double leastRatio;

    Scenario() {
        this(0);
    }

    Scenario(double leastRatio) {
        this.leastRatio = leastRatio;
    }

    /** How many times better than the better peer Turnout must be. */
    public double leastRatio() {
        return leastRatio;
    }

    /** What runs when nothing else is asked for. */
    public static List<Scenario> mainTable() {
        return List.copyOf(EnumSet.range(TRANSIENT, PERFTEST));
    }

    public Workload newWorkload(int port, Schedule schedule) {
        QueueStream oneTransient = new QueueStream(1, Payload.SMALL, NON_PERSISTENT);
        QueueStream sixteenDurable = new QueueStream(16, Payload.KIBIBYTE, PERSISTENT);
        return switch (this) {
            case TRANSIENT -> oneTransient;
            case DURABLE_1 -> new QueueStream(1, Payload.KIBIBYTE, PERSISTENT);
            case DURABLE_16 -> sixteenDurable;
            case DURABLE_ASYNC -> new AsyncStream(1000);
            case TX_100 -> new TransactedStream(100);
            case FANOUT_10 -> new Fanout(10);
            case SELECTORS_1000 -> new TopicSelectors(1000);
            case DEEP_SELECTOR -> new DeepSelector(50_000);
            case RPC -> new RequestReply();
            case PERFTEST -> PerfTestRun.transientMessages(port);
            case PERFTEST_CONFIRMS -> PerfTestRun.confirmedMessages(port);
            case LARGE -> new QueueStream(1, new Payload(1 << 20), PERSISTENT);
            case MDB -> new BeanRelay(false);
            case MDB_DATABASE -> new BeanRelay(true);
            case SELECTORS_10000 -> new TopicSelectors(10_000);
            case TOPICS_1000 -> new TopicWildcards(1000);
            case TOPICS_10000 -> new TopicWildcards(10_000);
            case DEPTH_100K -> new StandingBacklog(100_000);
            case DEPTH_1M -> new StandingBacklog(1_000_000);
            case DEEP_SELECTOR_500K -> new DeepSelector(500_000);
            case PACED_TRANSIENT -> new PacedStream(oneTransient, schedule.offeredPerSecond());
            case PACED_DURABLE_16 -> new PacedStream(sixteenDurable, schedule.offeredPerSecond());
        };
    }

    /** RabbitMQ runs only PerfTest: its JMS client does not wait for a sync, so it is not as safe as the others. */
    public boolean runsOn(Provider provider) {
        return switch (this) {
            case PERFTEST, PERFTEST_CONFIRMS ->
                provider == Provider.TURNOUT || provider.isCluster() || provider.isRabbitMq();
            case MDB, MDB_DATABASE -> BeanServer.isSetUpFor(provider);
            default -> !provider.isRabbitMq();
        };
    }

    /** Whether a bean in an application server does the work between the driver's sends and receives. */
    public boolean needsServer() {
        return this == MDB || this == MDB_DATABASE;
    }

    public boolean isPaced() {
        return this == PACED_TRANSIENT || this == PACED_DURABLE_16;
    }

    public Unit unit() {
        return this == RPC || isPaced() ? Unit.MICROSECONDS : Unit.PER_SECOND;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
