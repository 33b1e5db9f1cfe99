package io.turnout.benchmarks.load;

import java.time.Duration;

/**
 * The timing of one run.
 *
 * @param patience how long nothing may be received before the run is given up
 */
public record Schedule(Duration warmUp, Duration window, Duration patience) {}
