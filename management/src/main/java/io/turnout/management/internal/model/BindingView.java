package io.turnout.management.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.broker.internal.core.session.Declarations;
import io.turnout.broker.internal.core.topology.Link;
import io.turnout.broker.internal.core.topology.QueueNode;
import io.turnout.internal.amqp.FieldTables;
import io.turnout.management.internal.http.Json;
import io.turnout.management.internal.http.Listing;
import java.net.URLEncoder;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A binding, or the rule by which the default exchange reaches a queue. */
public record BindingView(String vhost, Declarations.Route route) implements Listing.Item {
    private static final int HASH_CHARACTERS = 8;

    public static BindingView of(String vhost, Link link) {
        return new BindingView(
                vhost,
                new Declarations.Route(
                        link.source().name(),
                        link.destination(),
                        link.target() instanceof QueueNode,
                        link.key(),
                        link.arguments()));
    }

    public static BindingView implicit(String vhost, String queue) {
        return new BindingView(vhost, new Declarations.Route("", queue, true, queue, Map.of()));
    }

    /** Bindings are filtered and sorted by their destination. */
    @Override
    public String name() {
        return route.destination();
    }

    /** Tells it from the others between the same two ends. */
    public String propertiesKey() {
        String key = URLEncoder.encode(route.key(), UTF_8);
        if (route.arguments().isEmpty()) {
            return key.isEmpty() ? "~" : key;
        }
        return key + "~"
                + UUID.nameUUIDFromBytes(FieldTables.encode(new TreeMap<>(route.arguments())))
                        .toString()
                        .substring(0, HASH_CHARACTERS);
    }

    /** Clients also name a binding that has no arguments by its bare routing key. */
    public boolean isNamed(String given) {
        return given.equals(propertiesKey()) || (route.arguments().isEmpty() && given.equals(route.key()));
    }

    @Override
    public Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = ends();
        json.put("vhost", vhost);
        json.put("properties_key", propertiesKey());
        return json;
    }

    Map<String, @Nullable Object> ends() {
        Map<String, @Nullable Object> json = Json.object("source", route.source(), "destination", route.destination());
        json.put("destination_type", route.toQueue() ? "queue" : "exchange");
        json.put("routing_key", route.key());
        json.put("arguments", route.arguments());
        return json;
    }
}
