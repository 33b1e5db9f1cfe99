package io.turnout.benchmarks;

import io.turnout.benchmarks.load.Outcome;
import io.turnout.benchmarks.load.Schedule;
import io.turnout.benchmarks.process.ChildJvm;
import io.turnout.benchmarks.process.DataFolder;
import io.turnout.benchmarks.provider.BeanServer;
import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import io.turnout.wildfly.WildFly;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Runs a scenario once: a fresh broker in one JVM, the driver in another, and WildFly in a third if it is needed. */
final class Trials {
    private static final Pattern OUTCOME = Pattern.compile("(?m)^" + Driver.OUTCOME_PREFIX + "(.+)\\R");
    private static final Duration START_LIMIT = Duration.ofMinutes(1);
    private static final Duration SET_UP_AND_DRAIN_LIMIT = Duration.ofMinutes(10);

    private final Schedule schedule;
    private final List<String> brokerFlags;
    private final List<String> driverFlags;
    private final List<String> serverFlags;
    private final Set<String> productsSeen = new LinkedHashSet<>();

    Trials(Schedule schedule, List<String> brokerFlags, List<String> driverFlags, List<String> serverFlags) {
        this.schedule = schedule;
        this.brokerFlags = brokerFlags;
        this.driverFlags = driverFlags;
        this.serverFlags = serverFlags;
    }

    /** The JVMs run in {@code folder}, which keeps their logs and whatever their flags make them write. */
    Outcome run(Scenario scenario, Provider provider, Path folder) throws InterruptedException {
        try (DataFolder data = DataFolder.within(folder);
                ChildJvm broker =
                        new ChildJvm(folder.resolve("broker.log"), brokerFlags, provider.brokerCommand(data.path()))) {
            MatchResult ready = broker.awaitOutput(Provider.READY, START_LIMIT);
            productsSeen.add(ready.group(1));
            int port = Integer.parseInt(ready.group(2));
            if (!scenario.needsServer()) {
                return drive(scenario, provider, port, folder);
            }
            try (WildFly server = BeanServer.start(provider, port, folder.resolve("wildfly"), serverFlags)) {
                productsSeen.add(server.version());
                return drive(scenario, provider, port, folder);
            }
        } catch (IOException e) {
            return new Outcome(Outcome.Kind.FAILED, e.toString());
        }
    }

    private Outcome drive(Scenario scenario, Provider provider, int port, Path folder)
            throws IOException, InterruptedException {
        List<String> command = Driver.command(scenario, provider, port, schedule);
        try (ChildJvm driver = new ChildJvm(folder.resolve("driver.log"), driverFlags, command)) {
            Duration limit = SET_UP_AND_DRAIN_LIMIT.plus(schedule.warmUp()).plus(schedule.window());
            return Outcome.parse(driver.awaitOutput(OUTCOME, limit).group(1));
        }
    }

    /** How the brokers and the server described themselves, with the settings that really took effect. */
    List<String> productsSeen() {
        return List.copyOf(productsSeen);
    }
}
