package io.turnout.broker.internal.core.kernel;

import org.jspecify.annotations.Nullable;

/** A task that is due at one wall-clock time, or not at all. */
public final class Deadline {
    public static final long NEVER = Long.MAX_VALUE;

    private final Timers timers;
    private final Runnable task;
    private Timers.@Nullable Timer timer;
    private long atMillis = NEVER;

    public Deadline(Timers timers, Runnable task) {
        this.timers = timers;
        this.task = task;
    }

    public void set(long newAtMillis) {
        if (timer != null) {
            timer.cancel();
        }
        atMillis = newAtMillis;
        timer = newAtMillis == NEVER ? null : timers.after(newAtMillis - timers.now(), this::fire);
    }

    public void noLaterThan(long newAtMillis) {
        if (newAtMillis < atMillis) {
            set(newAtMillis);
        }
    }

    public void clear() {
        set(NEVER);
    }

    private void fire() {
        clear();
        task.run();
    }
}
