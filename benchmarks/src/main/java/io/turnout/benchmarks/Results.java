package io.turnout.benchmarks;

import io.turnout.benchmarks.load.Outcome;
import io.turnout.benchmarks.load.Outcome.Kind;
import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Every run's outcome, as a table of medians with Turnout's ratio to the better peer. */
final class Results {
    private final List<Provider> providers;
    private final Map<Scenario, Map<Provider, Runs>> rows = new LinkedHashMap<>();
    private boolean passed = true;

    Results(List<Provider> providers) {
        this.providers = providers;
    }

    void add(Scenario scenario, Provider provider, Outcome outcome) {
        rows.computeIfAbsent(scenario, key -> new EnumMap<>(Provider.class))
                .computeIfAbsent(provider, key -> new Runs(new ArrayList<>()))
                .outcomes()
                .add(outcome);
        passed &= provider.isTurnout() ? outcome.kind() == Kind.MEASURED : outcome.kind() != Kind.FAILED;
    }

    /** A peer may stall or lack a feature. Turnout may not, and nobody may lose a message. */
    boolean passed() {
        return passed;
    }

    /** The scenarios in which Turnout misses its least ratio, or in which peers ran and none gave a baseline. */
    List<Scenario> shortfalls() {
        return rows.keySet().stream()
                .filter(scenario -> scenario.leastRatio() > 0 && isContested(scenario))
                .filter(scenario -> comparison(scenario, Provider.TURNOUT)
                        .map(comparison -> comparison.ratio() < scenario.leastRatio())
                        .orElse(true))
                .toList();
    }

    private boolean isContested(Scenario scenario) {
        Set<Provider> ran = rows.getOrDefault(scenario, Map.of()).keySet();
        return ran.contains(Provider.TURNOUT) && ran.stream().anyMatch(peer -> isPeerOf(Provider.TURNOUT, peer));
    }

    /** Qpid JMS is compared only with itself, a cluster with a cluster, and a broker's own client with those of the others. */
    private static boolean isPeerOf(Provider turnout, Provider other) {
        return !other.isTurnout() && other.usesQpid() == turnout.usesQpid() && other.isCluster() == turnout.isCluster();
    }

    String markdown() {
        List<String> header = new ArrayList<>(List.of("Scenario", "Unit"));
        providers.forEach(provider -> header.add(provider.title()));
        List<Provider> ours = providers.stream().filter(Provider::isTurnout).toList();
        ours.forEach(turnout -> header.add(turnout.title() + " to the better peer"));
        StringBuilder table = new StringBuilder(line(header)).append(line(Collections.nCopies(header.size(), "---")));
        rows.forEach((scenario, row) -> {
            List<String> cells =
                    new ArrayList<>(List.of(scenario.toString(), scenario.unit().label()));
            providers.forEach(provider -> cells.add(
                    Optional.ofNullable(row.get(provider)).map(Runs::summary).orElse("-")));
            ours.forEach(turnout ->
                    cells.add(comparison(scenario, turnout).map(Results::ratio).orElse("-")));
            table.append(line(cells));
        });
        return table.toString();
    }

    /** Empty unless every run was measured. */
    Optional<Double> median(Scenario scenario, Provider provider) {
        return Optional.ofNullable(rows.getOrDefault(scenario, Map.of()).get(provider))
                .filter(Runs::allMeasured)
                .map(Runs::median);
    }

    /** With the better peer. */
    Optional<Comparison> comparison(Scenario scenario, Provider turnout) {
        return median(scenario, turnout)
                .flatMap(ours -> providers.stream()
                        .filter(peer -> isPeerOf(turnout, peer))
                        .flatMap(peer ->
                                median(scenario, peer)
                                        .map(theirs -> new Comparison(scenario, ours, peer, theirs))
                                        .stream())
                        .min(Comparator.comparingDouble(Comparison::ratio)));
    }

    List<Comparison> comparisons(Provider turnout) {
        return rows.keySet().stream()
                .flatMap(scenario -> comparison(scenario, turnout).stream())
                .toList();
    }

    private static String ratio(Comparison comparison) {
        return String.format(
                Locale.ROOT, "%.2fx %s", comparison.ratio(), comparison.peer().title());
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private record Runs(List<Outcome> outcomes) {
        boolean allMeasured() {
            return mishap().isEmpty();
        }

        double median() {
            double[] figures = sortedFigures();
            return (figures[(figures.length - 1) / 2] + figures[figures.length / 2]) / 2;
        }

        String summary() {
            return mishap().map(kind -> kind.name().toLowerCase(Locale.ROOT)).orElseGet(() -> {
                double[] figures = sortedFigures();
                return String.format(
                        Locale.ROOT, "%,.0f (%,.0f-%,.0f)", median(), figures[0], figures[figures.length - 1]);
            });
        }

        private Optional<Kind> mishap() {
            return outcomes.stream()
                    .map(Outcome::kind)
                    .filter(kind -> kind != Kind.MEASURED)
                    .findFirst();
        }

        private double[] sortedFigures() {
            return outcomes.stream().mapToDouble(Outcome::figure).sorted().toArray();
        }
    }
}
