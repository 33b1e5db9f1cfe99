package io.turnout.benchmarks.startup;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class StartupTimesTest {
    private final StartupTimes times = new StartupTimes();

    @Test
    void neitherOneSlowRunNorASlowPeerIsAMiss() {
        add(EmbeddedProvider.TURNOUT, 500, 10);
        add(EmbeddedProvider.TURNOUT, 3000, 90);
        add(EmbeddedProvider.TURNOUT, 600, 20);
        add(EmbeddedProvider.ACTIVEMQ, 2000, 70);

        assertThat(times.passed(), is(true));
        assertThat(
                times.markdown(),
                containsString("launch | 600.0 (500.0-3000.0) | 2000.0 (2000.0-2000.0) | 1000, met |"));
    }

    @Test
    void theColdBoundCountsFromTheLaunch() {
        add(EmbeddedProvider.TURNOUT, 1000, 10);

        assertThat(times.passed(), is(false));
    }

    @Test
    void theWarmBoundHoldsFromTheSecondTest() {
        add(EmbeddedProvider.TURNOUT, 500, 50);

        assertThat(times.passed(), is(false));
    }

    private void add(EmbeddedProvider provider, long fromLaunchMillis, long secondTestMillis) {
        Duration fromLaunch = Duration.ofMillis(fromLaunchMillis);
        Duration quick = Duration.ofMillis(1);
        times.add(
                provider,
                new StartupTimes.Run(
                        fromLaunch,
                        fromLaunch.minusMillis(100),
                        List.of(Duration.ofMillis(secondTestMillis), quick, quick)));
    }
}
