package io.turnout.benchmarks;

import static io.turnout.benchmarks.provider.Provider.ACTIVEMQ;
import static io.turnout.benchmarks.provider.Provider.ARTEMIS;
import static io.turnout.benchmarks.provider.Provider.TURNOUT;

import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code turnout bench latency} command. */
@Command(
        name = "latency",
        description =
                "Measures the 99th percentile at half the better peer's top rate, and exits 1 if that peer's is lower.")
final class Latency implements Callable<Integer> {
    private static final List<Provider> PEERS = List.of(ARTEMIS, ACTIVEMQ);

    private final Results results = new Results(List.of(TURNOUT, ARTEMIS, ACTIVEMQ));

    @Mixin
    private Series series = new Series();

    @Override
    public Integer call() throws IOException, InterruptedException {
        boolean met = isLower(Scenario.TRANSIENT, Scenario.PACED_TRANSIENT);
        met &= isLower(Scenario.DURABLE_16, Scenario.PACED_DURABLE_16);
        System.out.println();
        series.print(results);
        return met && results.passed() ? 0 : 1;
    }

    private boolean isLower(Scenario flatOut, Scenario paced) throws IOException, InterruptedException {
        series.measure(flatOut, PEERS, results);
        Optional<Provider> better = PEERS.stream()
                .filter(peer -> results.median(flatOut, peer).isPresent())
                .max(Comparator.comparing(peer -> results.median(flatOut, peer).orElseThrow()));
        if (better.isEmpty()) {
            return false;
        }
        int rate = (int) (results.median(flatOut, better.get()).orElseThrow() / 2);
        System.out.printf(Locale.ROOT, "%s offers %,d messages/s.%n", paced, rate);
        series.measure(paced, rate, List.of(TURNOUT, better.get()), results);
        return results.comparison(paced, TURNOUT)
                .filter(comparison -> comparison.ratio() > 1)
                .isPresent();
    }
}
