package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.kernel.Timers;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has passed through a queue, or through all of a vhost's, since the broker started. It knows the recent rates
 * without a timer: each event ends the current window if that is old.
 */
public final class Traffic {
    private static final long WINDOW_MILLIS = 1000;
    private static final Event[] EVENTS = Event.values();
    private static final int AT_WINDOW = EVENTS.length;
    private static final int IN_WINDOW_BEFORE = 2 * EVENTS.length;

    /** What is counted. */
    public enum Event {
        ENQUEUED,
        DELIVERED,
        REDELIVERED,
        ACKNOWLEDGED,
        /** Rejected, expired, pushed out or out of deliveries, whether or not it then became a dead letter. */
        DISCARDED
    }

    /** A total, and events per second over the last second or two. */
    public record Reading(long total, double rate) {
        public static final Reading ZERO = new Reading(0, 0);

        public Reading plus(Reading other) {
            return new Reading(total + other.total, rate + other.rate);
        }
    }

    private final Timers timers;
    private final @Nullable Traffic whole;

    /** For each event its total, then that total when the window began, then the count of the window before. */
    private final long[] counts = new long[3 * EVENTS.length];

    private long window;

    public Traffic(Timers timers, @Nullable Traffic whole) {
        this.timers = timers;
        this.whole = whole;
    }

    /** A copy, without the events that have never happened. */
    public Map<Event, Reading> read() {
        advance();
        Map<Event, Reading> readings = new EnumMap<>(Event.class);
        for (int i = 0; i < EVENTS.length; i++) {
            if (counts[i] > 0) {
                long recent = counts[IN_WINDOW_BEFORE + i] + counts[i] - counts[AT_WINDOW + i];
                double rate = 1000.0 * recent / (WINDOW_MILLIS + timers.elapsedMillis() - window);
                readings.put(EVENTS[i], new Reading(counts[i], rate));
            }
        }
        return readings;
    }

    @SuppressWarnings("EnumOrdinal") // An index into this object's own array.
    void mark(Event event) {
        advance();
        counts[event.ordinal()]++;
        if (whole != null) {
            whole.mark(event);
        }
    }

    private void advance() {
        long now = timers.elapsedMillis();
        if (now >= window && now - window < WINDOW_MILLIS) {
            return;
        }
        long start = now - Math.floorMod(now, WINDOW_MILLIS);
        for (int i = 0; i < EVENTS.length; i++) {
            counts[IN_WINDOW_BEFORE + i] = start - window == WINDOW_MILLIS ? counts[i] - counts[AT_WINDOW + i] : 0;
            counts[AT_WINDOW + i] = counts[i];
        }
        window = start;
    }
}
