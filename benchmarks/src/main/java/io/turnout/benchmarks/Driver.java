package io.turnout.benchmarks;

import io.turnout.benchmarks.load.Connector;
import io.turnout.benchmarks.load.Measurement;
import io.turnout.benchmarks.load.Outcome;
import io.turnout.benchmarks.load.Schedule;
import io.turnout.benchmarks.load.Workload;
import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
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
                schedule.patience().toString(),
                Integer.toString(schedule.offeredPerSecond()));
    }

    public static void main(String[] args) throws InterruptedException {
        int port = Integer.parseInt(args[2]);
        Schedule schedule = new Schedule(
                Duration.parse(args[3]), Duration.parse(args[4]), Duration.parse(args[5]), Integer.parseInt(args[6]));
        Workload workload = Scenario.valueOf(args[0]).newWorkload(port, schedule);
        Connector connector = Provider.valueOf(args[1]).connector(port, workload.sendsAsynchronously());
        Outcome outcome = new Measurement(connector, workload, schedule).run();
        System.out.println(OUTCOME_PREFIX + outcome);
        // A stalled provider's threads never end by themselves.
        System.exit(0);
    }
}
