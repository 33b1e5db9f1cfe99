package io.turnout.benchmarks;

import io.turnout.benchmarks.load.Outcome;
import io.turnout.benchmarks.load.Schedule;
import io.turnout.benchmarks.process.ChildJvm;
import io.turnout.benchmarks.process.WorkDirectory;
import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Repeats a scenario on several providers, as the options that the measuring commands share say. */
@Command(sortOptions = false, showDefaultValues = true)
final class Series {
    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "Load before the measured window.")
    private int warmUpSeconds;

    @Option(names = "--duration", paramLabel = "SECONDS", description = "Length of the measured window.")
    private int durationSeconds = 10;

    @Option(names = "--patience", paramLabel = "SECONDS", description = "Time without progress that is a stall.")
    private int patienceSeconds = 15;

    @Option(names = "--runs", paramLabel = "N", description = "Runs of which the median is taken.")
    private int runs = 3;

    @Option(names = "--broker-flag", paramLabel = "FLAG", description = "An extra JVM flag for every broker.")
    private List<String> brokerFlags = new ArrayList<>();

    @Option(names = "--driver-flag", paramLabel = "FLAG", description = "An extra JVM flag for the load driver.")
    private List<String> driverFlags = new ArrayList<>();

    @Option(names = "--server-flag", paramLabel = "FLAG", description = "An extra JVM flag for WildFly.")
    private List<String> serverFlags = new ArrayList<>();

    @Mixin
    private WorkDirectory workDirectory = new WorkDirectory();

    private final Set<String> productsSeen = new LinkedHashSet<>();

    private record Cell(Scenario scenario, Provider provider) {}

    Series() {
        this(20);
    }

    Series(int defaultWarmUpSeconds) {
        warmUpSeconds = defaultWarmUpSeconds;
    }

    /** Runs a scenario whose producers go as fast as they can. */
    void measure(Scenario scenario, List<Provider> providers, Results results)
            throws IOException, InterruptedException {
        measure(scenario, 0, providers, results);
    }

    /** Runs two sizes of one scenario, as fast as they go. */
    void measureBoth(Scenario small, Scenario large, Provider provider, Results results)
            throws IOException, InterruptedException {
        measure(List.of(new Cell(small, provider), new Cell(large, provider)), 0, results);
    }

    void measure(Scenario scenario, int offeredPerSecond, List<Provider> providers, Results results)
            throws IOException, InterruptedException {
        List<Cell> row = providers.stream()
                .filter(scenario::runsOn)
                .map(provider -> new Cell(scenario, provider))
                .toList();
        measure(row, offeredPerSecond, results);
    }

    /** The cells take turns, so that a slow spell of the machine falls on all of them. */
    private void measure(List<Cell> cells, int offeredPerSecond, Results results)
            throws IOException, InterruptedException {
        Trials trials = new Trials(
                schedule(offeredPerSecond),
                withDefaults(brokerFlags),
                withDefaults(driverFlags),
                withDefaults(serverFlags));
        Path folder = workDirectory.newFolder("series-");
        System.err.println("Logs are in " + folder);
        List<Cell> standing = new ArrayList<>(cells);
        for (int run = 1; run <= runs; run++) {
            for (Cell cell : List.copyOf(standing)) {
                String name = cell.scenario() + "-" + cell.provider() + "-" + run;
                Outcome outcome = trials.run(cell.scenario(), cell.provider(), folder.resolve(name));
                System.err.println(name + ": " + outcome);
                results.add(cell.scenario(), cell.provider(), outcome);
                if (outcome.kind() != Outcome.Kind.MEASURED) {
                    standing.remove(cell);
                }
            }
        }
        productsSeen.addAll(trials.productsSeen());
    }

    /** Prints the table, and under it the method, the machine and the products. */
    void print(Results results) {
        System.out.println(results.markdown());
        System.out.printf(
                "Median of %d (lowest-highest); %d s of warm-up, %d s measured. %d cores, %s %s, Java %s, %s.%n",
                runs,
                warmUpSeconds,
                durationSeconds,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.version(),
                String.join(" ", withDefaults(brokerFlags)));
        productsSeen.forEach(product -> System.out.println("- " + product));
    }

    private Schedule schedule(int offeredPerSecond) {
        if (warmUpSeconds < 0 || durationSeconds < 1 || patienceSeconds < 1 || runs < 1) {
            throw new ParameterException(
                    new CommandLine(this),
                    "--duration, --patience and --runs must be at least 1, and --warm-up at least 0");
        }
        return new Schedule(
                Duration.ofSeconds(warmUpSeconds),
                Duration.ofSeconds(durationSeconds),
                Duration.ofSeconds(patienceSeconds),
                offeredPerSecond);
    }

    private static List<String> withDefaults(List<String> flags) {
        return Stream.concat(ChildJvm.FLAGS.stream(), flags.stream()).toList();
    }
}
