package io.turnout.management.internal.model;

import io.turnout.broker.internal.core.queue.Traffic;
import io.turnout.management.internal.http.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counters and rates under RabbitMQ's names. */
public final class TrafficJson {
    private TrafficJson() {}

    /** The value of {@code message_stats}. */
    public static Map<String, @Nullable Object> of(Map<Traffic.Event, Traffic.Reading> traffic) {
        Map<String, @Nullable Object> json = Json.object();
        for (Traffic.Event event : Traffic.Event.values()) {
            put(json, nameOf(event), traffic.getOrDefault(event, Traffic.Reading.ZERO));
        }
        return json;
    }

    public static void put(Map<String, @Nullable Object> json, String name, Traffic.Reading reading) {
        json.put(name, reading.total());
        json.put(name + "_details", Map.of("rate", Math.round(reading.rate() * 10) / 10.0));
    }

    private static String nameOf(Traffic.Event event) {
        return switch (event) {
            case ENQUEUED -> "publish";
            case DELIVERED -> "deliver_get";
            case REDELIVERED -> "redeliver";
            case ACKNOWLEDGED -> "ack";
            case DISCARDED -> "discard";
        };
    }
}
