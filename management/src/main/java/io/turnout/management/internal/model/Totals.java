package io.turnout.management.internal.model;

import io.turnout.broker.internal.core.queue.Traffic;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.Realm;
import io.turnout.broker.internal.core.topology.QueueNode;
import io.turnout.management.internal.http.Json;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sums over some vhosts, at one moment. */
public final class Totals {
    private final Map<Traffic.Event, Traffic.Reading> traffic = new EnumMap<>(Traffic.Event.class);
    private long ready;
    private long unacknowledged;
    private long scheduled;
    private int exchanges;
    private int queues;
    private int consumers;
    private int connections;
    private int channels;

    /** Only the clients that pass the test are counted. */
    public Totals(List<Realm> realms, Predicate<Client> visible) {
        for (Realm realm : realms) {
            realm.host()
                    .traffic()
                    .read()
                    .forEach((event, reading) -> traffic.merge(event, reading, Traffic.Reading::plus));
            // The default exchange is not among a vhost's own.
            exchanges += realm.host().exchanges().all().size() + 1;
            for (QueueNode node : realm.host().queues().all()) {
                queues++;
                ready += node.queue().messageCount();
                unacknowledged += node.queue().gauges().unacknowledged();
                scheduled += node.queue().scheduledCount();
                consumers += node.queue().consumerCount();
            }
            for (Client client : realm.clients().all()) {
                if (visible.test(client)) {
                    connections++;
                    channels += client.channelCount();
                }
            }
        }
    }

    public Map<String, @Nullable Object> objects() {
        return Json.object(
                "connections",
                connections,
                "channels",
                channels,
                "exchanges",
                exchanges,
                "queues",
                queues,
                "consumers",
                consumers);
    }

    public Map<String, @Nullable Object> messages() {
        return Json.object(
                "messages",
                ready + unacknowledged + scheduled,
                "messages_ready",
                ready,
                "messages_unacknowledged",
                unacknowledged,
                "messages_scheduled",
                scheduled);
    }

    public Map<String, @Nullable Object> traffic() {
        return TrafficJson.of(traffic);
    }
}
