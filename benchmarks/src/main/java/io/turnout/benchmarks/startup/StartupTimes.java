package io.turnout.benchmarks.startup;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The times of all runs, as a table and as a verdict. */
final class StartupTimes {
    private static final Duration COLD_BOUND = Duration.ofSeconds(1);
    private static final Duration WARM_BOUND = Duration.ofMillis(50);
    private static final List<Row> ROWS = List.of(
            new Row("Cold, from the JVM's launch", Run::fromLaunch, COLD_BOUND),
            new Row("Cold, from `main`", Run::fromMain, null),
            new Row("Warm, the second test", run -> run.warm().get(0), WARM_BOUND),
            new Row("Warm, the median test", run -> median(run.warm()), WARM_BOUND));

    private final Map<EmbeddedProvider, List<Run>> runs = new EnumMap<>(EmbeddedProvider.class);

    /** One JVM's times to a first message. */
    record Run(Duration fromLaunch, Duration fromMain, List<Duration> warm) {}

    private record Row(
            String title,
            Function<Run, Duration> figure,
            @Nullable Duration bound) {}

    void add(EmbeddedProvider provider, Run run) {
        runs.computeIfAbsent(provider, unused -> new ArrayList<>()).add(run);
    }

    boolean passed() {
        return ROWS.stream().allMatch(this::isMet);
    }

    String markdown() {
        StringBuilder table =
                new StringBuilder("| First message | Turnout, ms | ActiveMQ | Turnout's bound |\n|---|---|---|---|\n");
        for (Row row : ROWS) {
            Duration bound = row.bound();
            table.append("| %s | %s | %s | %s |\n"
                    .formatted(
                            row.title(),
                            spread(figures(EmbeddedProvider.TURNOUT, row)),
                            spread(figures(EmbeddedProvider.ACTIVEMQ, row)),
                            bound == null ? "none" : bound.toMillis() + (isMet(row) ? ", met" : ", MISSED")));
        }
        return table.toString();
    }

    private boolean isMet(Row row) {
        Duration bound = row.bound();
        return bound == null || median(figures(EmbeddedProvider.TURNOUT, row)).compareTo(bound) < 0;
    }

    private List<Duration> figures(EmbeddedProvider provider, Row row) {
        return runs.getOrDefault(provider, List.of()).stream().map(row.figure()).toList();
    }

    /** Of an even number, the slower of the middle two. */
    private static Duration median(List<Duration> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }

    private static String spread(List<Duration> times) {
        return String.format(
                Locale.ROOT,
                "%.1f (%.1f-%.1f)",
                Stream.of(median(times), Collections.min(times), Collections.max(times))
                        .map(time -> time.toNanos() / 1e6)
                        .toArray());
    }
}
