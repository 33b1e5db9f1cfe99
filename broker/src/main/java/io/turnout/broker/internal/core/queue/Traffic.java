package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.kernel.Meter;
import io.turnout.broker.internal.core.kernel.Timers;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What has passed through a queue, or through all of a vhost's, since the broker started. */
public final class Traffic {
    /** What is counted. */
    public enum Event {
        ENQUEUED,
        DELIVERED,
        REDELIVERED,
        ACKNOWLEDGED,
        /** Rejected, expired, pushed out or out of deliveries, whether or not it then became a dead letter. */
        DISCARDED
    }

    private final Timers timers;
    private final @Nullable Traffic whole;

    /** Made on first use, since most queues never see most events. */
    private final Map<Event, Meter> meters = new EnumMap<>(Event.class);

    public Traffic(Timers timers, @Nullable Traffic whole) {
        this.timers = timers;
        this.whole = whole;
    }

    /** A copy, without the events that have never happened. */
    public Map<Event, Meter.Reading> read() {
        if (meters.isEmpty()) {
            return Map.of();
        }
        Map<Event, Meter.Reading> readings = new EnumMap<>(Event.class);
        meters.forEach((event, meter) -> readings.put(event, meter.read(timers.elapsedMillis())));
        return readings;
    }

    void mark(Event event) {
        meters.computeIfAbsent(event, unused -> new Meter()).mark(timers.elapsedMillis());
        if (whole != null) {
            whole.mark(event);
        }
    }
}
