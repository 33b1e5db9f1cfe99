package io.turnout.benchmarks.capacity;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class VerdictsTest {
    private final Report report = new Report(line -> {});

    @Test
    void aSteadyLeakIsMeasuredInFull() {
        assertThat(growthOf(minute -> 5000 + 16 * minute), is(16L * Growth.SAMPLES_APART));
    }

    @Test
    void aTableThatLevelsOffIsNoLeak() {
        assertThat(growthOf(minute -> 1000 * Math.min(minute, 16)), is(0L));
    }

    @Test
    void spikesNeitherMakeALeakNorHideOne() {
        assertThat(growthOf(minute -> minute == 30 ? 9000 : 5000), is(0L));
        assertThat(growthOf(minute -> minute == 18 ? 9000 : 5000 + minute), is(10L));
    }

    @Test
    void halfTheStartingRatePasses() {
        Pace.judge("filling", List.of(100L, 90L, 70L, 50L), report);
        assertThat(report.passed(), is(true));
    }

    @Test
    void aSlowWarmUpDoesNotExcuseASlowEnd() {
        Pace.judge("filling", List.of(40L, 100L, 70L, 49L), report);
        assertThat(report.passed(), is(false));
    }

    @Test
    void aMissIsNotForgotten() {
        report.bound(false, "missed");
        report.bound(true, "met");
        assertThat(report.passed(), is(false));
    }

    @Test
    void aHistogramGivesItsSizeAndWhatHasGrown() throws IOException {
        LiveHeap heap = LiveHeap.parse("""
                4242:
                 num     #instances         #bytes  class name (module)
                -------------------------------------------------------
                   1:            10            900  [B (java.base@17)
                   2:             4            100  io.turnout.Leak
                Total            14           1000
                """);
        assertThat(heap.bytes(), is(1000L));
        assertThat(heap.gainsSince(new LiveHeap(Map.of("[B", 950L)), 5), contains(Map.entry("io.turnout.Leak", 100L)));
    }

    @Test
    void aFailedHistogramIsNotAnEmptyHeap() {
        assertThrows(IOException.class, () -> LiveHeap.parse("4242:\njava.io.IOException: No such process"));
    }

    private static long growthOf(LongUnaryOperator figureAtMinute) {
        return Growth.of(LongStream.rangeClosed(1, 30).boxed().toList(), figureAtMinute::applyAsLong);
    }
}
