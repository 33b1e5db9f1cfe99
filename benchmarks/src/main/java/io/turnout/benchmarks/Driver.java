package io.turnout.benchmarks;

import io.turnout.benchmarks.load.Measurement;
import io.turnout.benchmarks.load.Outcome;
import io.turnout.benchmarks.load.Schedule;
import io.turnout.benchmarks.load.Workload;
import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import jakarta.jms.ConnectionFactory;
import java.time.Duration;
import java.util.List;

/** The load driver's JVM: one measurement against a running broker, reported on standard output. */
public final class Driver {
    static final String OUTCOME_PREFIX = "outcome: ";

    private Driver() {}

    static List<String> command(Scenario scenario, Provider provider, int port, Schedule schedule) {
        return List.of(
                Driver.class.getName(),
                scenario.name(),
                provider.name(),
                Integer.toString(port),
                schedule.warmUp().toString(),
                schedule.window().toString(),
                schedule.patience().toString());
    }

    public static void main(String[] args) throws InterruptedException {
        Workload workload = Scenario.valueOf(args[0]).newWorkload();
        ConnectionFactory factory =
                Provider.valueOf(args[1]).connectionFactory(Integer.parseInt(args[2]), workload.sendsAsynchronously());
        Schedule schedule = new Schedule(Duration.parse(args[3]), Duration.parse(args[4]), Duration.parse(args[5]));
        Outcome outcome = new Measurement(factory, workload, schedule).run();
        System.out.println(OUTCOME_PREFIX + outcome);
        // A stalled provider's threads never end by themselves.
        System.exit(0);
    }
}
