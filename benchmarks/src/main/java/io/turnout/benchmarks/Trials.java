package io.turnout.benchmarks;

import io.turnout.benchmarks.load.Outcome;
import io.turnout.benchmarks.load.Schedule;
import io.turnout.benchmarks.process.ChildJvm;
import io.turnout.benchmarks.process.DataFolder;
import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Runs a scenario once: a fresh broker in one JVM, and the driver in another. */
final class Trials {
    private static final Pattern OUTCOME = Pattern.compile("(?m)^" + Driver.OUTCOME_PREFIX + "(.+)\\R");
    private static final Duration START_LIMIT = Duration.ofMinutes(1);
    private static final Duration SET_UP_AND_DRAIN_LIMIT = Duration.ofMinutes(10);

    private final Schedule schedule;
    private final List<String> brokerFlags;
    private final List<String> driverFlags;
    private final Set<String> brokersSeen = new LinkedHashSet<>();

    Trials(Schedule schedule, List<String> brokerFlags, List<String> driverFlags) {
        this.schedule = schedule;
        this.brokerFlags = brokerFlags;
        this.driverFlags = driverFlags;
    }

    /** Both JVMs run in {@code folder}, which keeps their logs and whatever their flags make them write. */
    Outcome run(Scenario scenario, Provider provider, Path folder) throws InterruptedException {
        try (DataFolder data = DataFolder.within(folder);
                ChildJvm broker =
                        new ChildJvm(folder.resolve("broker.log"), brokerFlags, provider.brokerCommand(data.path()))) {
            MatchResult ready = broker.awaitOutput(Provider.READY, START_LIMIT);
            brokersSeen.add(ready.group(1));
            List<String> command = Driver.command(scenario, provider, Integer.parseInt(ready.group(2)), schedule);
            try (ChildJvm driver = new ChildJvm(folder.resolve("driver.log"), driverFlags, command)) {
                Duration limit = SET_UP_AND_DRAIN_LIMIT.plus(schedule.warmUp()).plus(schedule.window());
                return Outcome.parse(driver.awaitOutput(OUTCOME, limit).group(1));
            }
        } catch (IOException e) {
            return new Outcome(Outcome.Kind.FAILED, e.toString());
        }
    }

    /** How the brokers described themselves, with the settings that really took effect. */
    List<String> brokersSeen() {
        return List.copyOf(brokersSeen);
    }
}
