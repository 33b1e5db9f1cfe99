package io.turnout.jms.internal.wire;

import io.turnout.jms.internal.url.Option;
import io.turnout.jms.internal.url.Options;
import jakarta.jms.JMSException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A moment after which a wait gives up, and the setting that chose it. */
public final class Deadline {
    private final long startNanos = System.nanoTime();
    private final long millis;
    private final String setting;

    private Deadline(long millis, String setting) {
        this.millis = millis;
        this.setting = setting;
    }

    public static Deadline of(Options options, Option timeout) {
        return new Deadline(options.number(timeout), timeout.key());
    }

    public static Deadline inMillis(long millis) {
        return new Deadline(millis, "timeout");
    }

    public static Deadline never() {
        return inMillis(Long.MAX_VALUE);
    }

    public long nanosLeft() {
        return TimeUnit.MILLISECONDS.toNanos(millis) - (System.nanoTime() - startNanos);
    }

    public boolean hasPassed() {
        return nanosLeft() <= 0;
    }

    /** Waits once on a monitor that the caller holds. */
    public void waitOn(Object monitor) throws JMSException {
        try {
            TimeUnit.NANOSECONDS.timedWait(monitor, nanosLeft());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.because(new JMSException("The thread was interrupted while it waited for the broker"), e);
        }
    }

    /** Waits on a monitor that the caller holds until the condition is true, keeping any interrupt for later. */
    public boolean await(Object monitor, BooleanSupplier condition) {
        boolean interrupted = false;
        while (!condition.getAsBoolean() && !hasPassed()) {
            try {
                TimeUnit.NANOSECONDS.timedWait(monitor, nanosLeft());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return condition.getAsBoolean();
    }

    @Override
    public String toString() {
        return millis + " ms (" + setting + ")";
    }
}
