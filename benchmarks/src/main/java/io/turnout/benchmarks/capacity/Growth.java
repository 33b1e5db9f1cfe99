package io.turnout.benchmarks.capacity;

import java.util.List;
import java.util.function.ToLongFunction;

/**
 * How far the floor of a figure has risen over the last samples of a run. Work in progress only ever adds to a sample,
 * so the lowest of a few is steady, while a leak lifts them all.
 */
final class Growth {
    private static final int WINDOW = 4;
    static final int SAMPLES_APART = 10;
    static final int SAMPLES_JUDGED = SAMPLES_APART + WINDOW;

    private Growth() {}

    static <T> long of(List<T> samples, ToLongFunction<T> figure) {
        int end = samples.size();
        return floor(samples, end, figure) - floor(samples, end - SAMPLES_APART, figure);
    }

    private static <T> long floor(List<T> samples, int end, ToLongFunction<T> figure) {
        return samples.subList(end - WINDOW, end).stream()
                .mapToLong(figure)
                .min()
                .orElseThrow();
    }
}
