package io.turnout.benchmarks.load;

import java.util.concurrent.locks.LockSupport;

/** A fixed pace for one thread. A thread that falls behind skips no beat, so a stall shows in every send that it delays. */
public final class Beat {
    private final double intervalNanos;
    private final double phase;
    private long startNanos;
    private long beats;

    /** The phase, from 0 to 1, keeps threads of one pace from all falling due together. */
    public Beat(double perSecond, double phase) {
        this.intervalNanos = 1e9 / perSecond;
        this.phase = phase;
    }

    /** Waits for the next beat, and returns the {@link System#nanoTime} at which it was due. */
    public long await() {
        if (beats == 0) {
            startNanos = System.nanoTime();
        }
        long due = startNanos + (long) ((beats++ + phase) * intervalNanos);
        for (long wait = due - System.nanoTime(); wait > 0; wait = due - System.nanoTime()) {
            LockSupport.parkNanos(wait);
        }
        return due;
    }
}
