package io.turnout.benchmarks.capacity;

import java.util.ArrayList;
import java.util.List;

/** The rate in each tenth of a long job. */
final class Pace {
    private static final int PARTS = 10;

    private final int partSize;
    private final List<Long> rates = new ArrayList<>();
    private long partStart = System.nanoTime();
    private int done;

    Pace(int steps) {
        partSize = steps / PARTS;
    }

    void step() {
        if (++done % partSize == 0) {
            rates.add(Math.round(partSize / Report.secondsSince(partStart)));
            partStart = System.nanoTime();
        }
    }

    void judge(String job, Report report) {
        judge(job, rates, report);
    }

    /** The start is the better of the first two tenths, or a slow warm-up would excuse a slow end. */
    static void judge(String job, List<Long> rates, Report report) {
        long start = Math.max(rates.get(0), rates.get(1));
        long end = rates.get(rates.size() - 1);
        report.bound(
                2 * end >= start,
                "%s: %,d messages/s at the start and %,d at the end, %.2f of it (at least 0.5)",
                job,
                start,
                end,
                end / (double) start);
        report.figure("by tenths: %s", rates);
    }
}
