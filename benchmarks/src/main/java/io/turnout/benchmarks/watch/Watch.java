package io.turnout.benchmarks.watch;

import io.turnout.benchmarks.load.Measurement;
import io.turnout.benchmarks.load.Outcome;
import io.turnout.benchmarks.load.Schedule;
import io.turnout.benchmarks.process.ChildJvm;
import io.turnout.benchmarks.process.DataFolder;
import io.turnout.benchmarks.process.WorkDirectory;
import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code turnout bench watch} command. */
@Command(
        name = "watch",
        description = "Measures what a console and a scrape each second cost `transient`, and exits 1 from 5%% up.",
        sortOptions = false,
        showDefaultValues = true)
public final class Watch implements Callable<Integer> {
    private static final double BOUND_PERCENT = 5;
    private static final Pattern HTTP = Pattern.compile("(http://[0-9.]+:\\d+)\\D");
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "Load before the measured window.")
    private int warmUpSeconds = 20;

    @Option(names = "--duration", paramLabel = "SECONDS", description = "Length of the measured window.")
    private int durationSeconds = 120;

    @Mixin
    private WorkDirectory workDirectory = new WorkDirectory();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Outcome outcome = measure(workDirectory.newFolder(""));
        if (outcome.kind() != Outcome.Kind.MEASURED) {
            System.out.println(outcome);
            return 1;
        }
        System.out.println("Watched seconds were " + outcome.figure() + "% slower than those between them.");
        return outcome.figure() < BOUND_PERCENT ? 0 : 1;
    }

    private Outcome measure(Path folder) throws IOException, InterruptedException {
        try (DataFolder data = DataFolder.within(folder);
                ChildJvm broker = new ChildJvm(
                        folder.resolve("broker.log"), ChildJvm.FLAGS, Provider.TURNOUT.brokerCommand(data.path()))) {
            int port = Integer.parseInt(
                    broker.awaitOutput(Provider.READY, PATIENCE).group(2));
            Watchers watchers = new Watchers(broker.awaitOutput(HTTP, PATIENCE).group(1));
            Schedule schedule =
                    new Schedule(Duration.ofSeconds(warmUpSeconds), Duration.ofSeconds(durationSeconds), PATIENCE);
            return new Measurement(
                            Provider.TURNOUT.connector(port, /* asynchronousSends= */ false),
                            new Watched(Scenario.TRANSIENT.newWorkload(port, schedule), watchers::look),
                            schedule)
                    .run();
        }
    }
}
