package io.turnout.benchmarks.footprint;

import io.turnout.benchmarks.process.WorkDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code turnout bench footprint} command. */
@Command(
        name = "footprint",
        description = "Measures how soon `serve` answers and what it uses when idle, and exits 1 if it misses a bound.",
        sortOptions = false,
        showDefaultValues = true)
public final class Footprint implements Callable<Integer> {
    private static final int LAUNCHES = 5;

    @Mixin
    private WorkDirectory workDirectory = new WorkDirectory();

    private final List<Launch> launches = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        for (int i = 0; i < LAUNCHES; i++) {
            Path folder = workDirectory.newFolder("idle-");
            launches.add(Launch.measure(folder));
        }
        System.out.println("| Figure | Bound | Median (lowest-highest) |\n|---|---|---|");
        boolean met = row("From launch to the first AMQP reply, ms", 1000, Launch::answerMillis);
        met &= row("Resident when idle, MB", 150, Launch::residentMegabytes);
        met &= row("Processor time when idle, ms in each second", 10, Launch::busyMillisPerSecond);
        return met ? 0 : 1;
    }

    private boolean row(String name, int bound, ToDoubleFunction<Launch> figure) {
        double[] sorted = launches.stream().mapToDouble(figure).sorted().toArray();
        double median = sorted[LAUNCHES / 2];
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %,.0f (%,.0f-%,.0f) |%n",
                name,
                bound,
                median,
                sorted[0],
                sorted[LAUNCHES - 1]);
        return median < bound;
    }
}
