package io.turnout.benchmarks;

import io.turnout.benchmarks.capacity.Capacity;
import io.turnout.benchmarks.footprint.Footprint;
import io.turnout.benchmarks.micro.Micro;
import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import io.turnout.benchmarks.startup.Startup;
import io.turnout.benchmarks.watch.Watch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code turnout bench} command. */
@Command(
        name = "turnout bench",
        description = "Measures Turnout beside its peers, and prints a Markdown table.",
        subcommands = {
            Growth.class,
            Latency.class,
            Replication.class,
            Failover.class,
            Footprint.class,
            Startup.class,
            Watch.class,
            Capacity.class,
            Micro.class
        })
public final class Bench implements Callable<Integer> {
    @Option(names = "--scenarios", split = ",", paramLabel = "NAME", description = "The scenarios to run.")
    private List<Scenario> scenarios = Scenario.mainTable();

    @Option(names = "--providers", split = ",", paramLabel = "NAME", description = "The providers to measure.")
    private List<Provider> providers =
            List.of(Provider.TURNOUT, Provider.ARTEMIS, Provider.ACTIVEMQ, Provider.RABBITMQ);

    @Option(names = "--chart", paramLabel = "FILE", description = "Where to draw the ratios, in SVG.")
    private @Nullable Path chart;

    @Mixin
    private Series series = new Series();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (scenarios.stream().anyMatch(Scenario::isPaced)) {
            throw new ParameterException(
                    new CommandLine(this), "A paced scenario needs a rate, which `turnout bench latency` finds");
        }
        Results results = new Results(providers);
        for (Scenario scenario : scenarios) {
            series.measure(scenario, providers, results);
        }
        series.print(results);
        if (chart != null) {
            Files.writeString(chart, Chart.svg(results.comparisons(Provider.TURNOUT)));
        }
        List<Scenario> shortfalls = results.shortfalls();
        shortfalls.forEach(scenario ->
                System.out.println(scenario + " is not shown to be " + scenario.leastRatio() + "x the better peer."));
        return results.passed() && shortfalls.isEmpty() ? 0 : 1;
    }
}
