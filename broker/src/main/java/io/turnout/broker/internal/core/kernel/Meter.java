package io.turnout.broker.internal.core.kernel;

/** Counts events, and knows their recent rate without a timer: each event ends the current window if that is old. */
public final class Meter {
    private static final long WINDOW_MILLIS = 1000;

    /** A total, and events per second over the last second or two. */
    public record Reading(long total, double rate) {
        public static final Reading ZERO = new Reading(0, 0);

        public Reading plus(Reading other) {
            return new Reading(total + other.total, rate + other.rate);
        }
    }

    private long total;
    private long window;
    private long totalAtWindow;
    private long inWindowBefore;

    public void mark(long elapsedMillis) {
        if (elapsedMillis - window >= WINDOW_MILLIS || total == 0) {
            advance(elapsedMillis);
        }
        total++;
    }

    public Reading read(long elapsedMillis) {
        if (total == 0) {
            return Reading.ZERO;
        }
        advance(elapsedMillis);
        long events = inWindowBefore + total - totalAtWindow;
        return new Reading(total, 1000.0 * events / (WINDOW_MILLIS + elapsedMillis - window));
    }

    private void advance(long elapsedMillis) {
        long start = elapsedMillis - Math.floorMod(elapsedMillis, WINDOW_MILLIS);
        if (start != window) {
            inWindowBefore = start - window == WINDOW_MILLIS ? total - totalAtWindow : 0;
            totalAtWindow = total;
            window = start;
        }
    }
}
