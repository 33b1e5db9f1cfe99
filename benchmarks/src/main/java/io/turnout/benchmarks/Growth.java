package io.turnout.benchmarks;

import static io.turnout.benchmarks.provider.Provider.TURNOUT;

import io.turnout.benchmarks.scenario.Scenario;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code turnout bench growth} command. */
@Command(
        name = "growth",
        description = "Measures what ten times the subscribers, bindings or depth costs, and exits 1 from 1.5x up.")
final class Growth implements Callable<Integer> {
    private static final double BOUND = 1.5;
    private static final List<Step> STEPS = List.of(
            new Step(Scenario.SELECTORS_1000, Scenario.SELECTORS_10000),
            new Step(Scenario.TOPICS_1000, Scenario.TOPICS_10000),
            new Step(Scenario.DEPTH_100K, Scenario.DEPTH_1M),
            new Step(Scenario.DEEP_SELECTOR, Scenario.DEEP_SELECTOR_500K));

    private record Step(Scenario small, Scenario large) {}

    @Mixin
    private Series series = new Series();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Results results = new Results(List.of(TURNOUT));
        for (Step step : STEPS) {
            series.measureBoth(step.small(), step.large(), TURNOUT, results);
        }
        series.print(results);
        if (!results.passed()) {
            return 1;
        }
        System.out.println();
        boolean met = true;
        for (Step step : STEPS) {
            double cost = results.median(step.small(), TURNOUT).orElseThrow()
                    / results.median(step.large(), TURNOUT).orElseThrow();
            System.out.printf(
                    Locale.ROOT, "A message in %s costs %.2fx one in %s.%n", step.large(), cost, step.small());
            met &= cost < BOUND;
        }
        return met ? 0 : 1;
    }
}
