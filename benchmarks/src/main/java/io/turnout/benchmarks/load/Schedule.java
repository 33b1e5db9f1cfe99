package io.turnout.benchmarks.load;

import java.time.Duration;

/**
 * The timing of one run.
 *
 * @param patience how long nothing may be sent or received before the run is given up
 * @param offeredPerSecond the pace of a workload that keeps one
 */
public record Schedule(Duration warmUp, Duration window, Duration patience, int offeredPerSecond) {
    public Schedule(Duration warmUp, Duration window, Duration patience) {
        this(warmUp, window, patience, 0);
    }
}
