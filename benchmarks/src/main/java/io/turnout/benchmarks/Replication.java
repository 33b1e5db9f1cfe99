package io.turnout.benchmarks;

import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code turnout bench cluster} command. */
@Command(
        name = "cluster",
        description = "Runs PerfTest with confirms on three nodes of Turnout and of RabbitMQ, and exits 1 below 2x.",
        sortOptions = false,
        showDefaultValues = true)
final class Replication implements Callable<Integer> {
    private static final double LEAST_RATIO = 2;

    /** Three JVMs on a small machine are still compiling after a minute. */
    private static final int WARM_UP_SECONDS = 90;

    @Mixin
    private Series series = new Series(WARM_UP_SECONDS);

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Provider> providers = List.of(Provider.TURNOUT_CLUSTER, Provider.RABBITMQ_CLUSTER);
        Results results = new Results(providers);
        series.measure(Scenario.PERFTEST_CONFIRMS, providers, results);
        series.print(results);
        boolean ahead = results.comparison(Scenario.PERFTEST_CONFIRMS, Provider.TURNOUT_CLUSTER)
                .filter(comparison -> comparison.ratio() >= LEAST_RATIO)
                .isPresent();
        return results.passed() && ahead ? 0 : 1;
    }
}
