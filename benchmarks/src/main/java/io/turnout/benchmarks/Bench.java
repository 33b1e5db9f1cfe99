package io.turnout.benchmarks;

import io.turnout.benchmarks.capacity.Capacity;
import io.turnout.benchmarks.load.Outcome;
import io.turnout.benchmarks.load.Schedule;
import io.turnout.benchmarks.process.ChildJvm;
import io.turnout.benchmarks.provider.BeanServer;
import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import io.turnout.benchmarks.startup.Startup;
import io.turnout.benchmarks.watch.Watch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The {@code turnout bench} command. */
@Command(
        name = "turnout bench",
        description = "Measures Turnout beside its peers, and prints a Markdown table.",
        subcommands = {Capacity.class, Startup.class, Watch.class},
        sortOptions = false,
        showDefaultValues = true)
public final class Bench implements Callable<Integer> {
    @Option(names = "--scenarios", split = ",", paramLabel = "NAME", description = "The scenarios to run.")
    private List<Scenario> scenarios = List.of(Scenario.values());

    @Option(names = "--providers", split = ",", paramLabel = "NAME", description = "The providers to measure.")
    private List<Provider> providers = List.of(Provider.TURNOUT, Provider.ARTEMIS, Provider.ACTIVEMQ);

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "Load before the measured window.")
    private int warmUpSeconds = 20;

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

    @Option(names = "--work-dir", paramLabel = "DIR", description = "Where the runs' data and logs go.")
    private Path workDirectory = Path.of("target", "bench");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (warmUpSeconds < 0 || durationSeconds < 1 || patienceSeconds < 1 || runs < 1) {
            throw new ParameterException(
                    new CommandLine(this),
                    "--duration, --patience and --runs must be at least 1, and --warm-up at least 0");
        }
        Path folder = Files.createTempDirectory(Files.createDirectories(workDirectory.toAbsolutePath()), "");
        System.err.println("Logs are in " + folder);
        Schedule schedule = new Schedule(
                Duration.ofSeconds(warmUpSeconds),
                Duration.ofSeconds(durationSeconds),
                Duration.ofSeconds(patienceSeconds));
        Trials trials =
                new Trials(schedule, withDefaults(brokerFlags), withDefaults(driverFlags), withDefaults(serverFlags));
        Results results = new Results(providers);
        for (Scenario scenario : scenarios) {
            measure(scenario, trials, folder, results);
        }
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
        trials.productsSeen().forEach(product -> System.out.println("- " + product));
        return results.passed() ? 0 : 1;
    }

    /** Providers take turns, so that a slow spell of the machine falls on all of them. */
    private void measure(Scenario scenario, Trials trials, Path folder, Results results) throws InterruptedException {
        List<Provider> standing = new ArrayList<>(providers);
        if (scenario.needsServer()) {
            standing.removeIf(provider -> !BeanServer.isSetUpFor(provider));
        }
        for (int run = 1; run <= runs; run++) {
            for (Provider provider : List.copyOf(standing)) {
                String name = scenario + "-" + provider + "-" + run;
                Outcome outcome = trials.run(scenario, provider, folder.resolve(name));
                System.err.println(name + ": " + outcome);
                results.add(scenario, provider, outcome);
                if (outcome.kind() != Outcome.Kind.MEASURED) {
                    standing.remove(provider);
                }
            }
        }
    }

    private static List<String> withDefaults(List<String> flags) {
        return Stream.concat(ChildJvm.FLAGS.stream(), flags.stream()).toList();
    }
}
