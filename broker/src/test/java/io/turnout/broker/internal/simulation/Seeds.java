package io.turnout.broker.internal.simulation;

import java.io.IOException;
import java.util.stream.LongStream;

/** Runs a simulation once for each of a range of seeds, on every core. A failure names its seed. */
public final class Seeds {
    private Seeds() {}

    /** The system property {@code simulation.seed} replaces the range with that one seed. */
    public static void run(long first, int count, Simulation simulation) {
        Long only = Long.getLong("simulation.seed");
        LongStream seeds = only == null ? LongStream.range(first, first + count) : LongStream.of(only);
        seeds.parallel().forEach(seed -> {
            try {
                simulation.run(seed);
            } catch (IOException | RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed + " failed", e);
            }
        });
    }

    public interface Simulation {
        void run(long seed) throws IOException;
    }
}
