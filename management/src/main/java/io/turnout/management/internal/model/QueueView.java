package io.turnout.management.internal.model;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.policy.Policy;
import io.turnout.broker.internal.core.queue.Gauges;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.QueueArguments;
import io.turnout.broker.internal.core.queue.QueueDeclaration;
import io.turnout.broker.internal.core.session.Realm;
import io.turnout.broker.internal.core.topology.QueueNode;
import io.turnout.broker.internal.core.topology.Subscription;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.management.internal.http.Listing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A queue at one moment. */
public record QueueView(
        String vhost,
        QueueDeclaration declaration,
        @Nullable Subscription subscription,
        @Nullable Policy policy,
        boolean paused,
        Gauges.Reading gauges,
        long nowMillis)
        implements Listing.Item {
    public static List<QueueView> allIn(Core core, List<Realm> realms) {
        List<QueueView> views = new ArrayList<>();
        for (Realm realm : realms) {
            realm.host().queues().all().forEach(node -> views.add(of(core, realm.host(), node)));
        }
        return views;
    }

    public static QueueView of(Core core, VirtualHost host, QueueNode node) {
        Queue queue = node.queue();
        return new QueueView(
                host.name(),
                queue.declaration(),
                node.subscription(),
                node.policy(),
                queue.isPaused(),
                queue.gauges().read(),
                core.kernel().timers().now());
    }

    @Override
    public String name() {
        return declaration.name();
    }

    @Override
    public Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("name", name());
        json.put("vhost", vhost);
        json.put("node", NodeView.NAME);
        json.put("type", QueueArguments.typeOf(declaration.arguments()));
        json.put("durable", declaration.durable());
        json.put("auto_delete", declaration.autoDelete());
        json.put("exclusive", declaration.exclusive());
        json.put("arguments", declaration.arguments());
        json.put("policy", policy == null ? null : policy.name());
        json.put(
                "effective_policy_definition",
                policy == null ? Map.of() : policy.attributes().get("definition"));
        json.put("subscription", subscription == null ? null : describe(subscription));
        json.put("state", "running");
        json.put("paused", paused);
        json.put("consumers", gauges.consumers());
        json.put("messages", messages());
        json.put("messages_ready", gauges.ready());
        json.put("messages_unacknowledged", gauges.unacknowledged());
        json.put("messages_scheduled", gauges.scheduled());
        json.put("message_bytes_ready", gauges.readyBytes());
        json.put("oldest_ready_age_ms", ageOf(gauges.oldestReadyMillis()));
        json.put("oldest_unacknowledged_age_ms", ageOf(gauges.oldestUnacknowledgedMillis()));
        json.put("message_stats", TrafficJson.of(gauges.traffic()));
        return json;
    }

    /** An open console sorts every queue by its depth, again and again. */
    @Override
    public @Nullable Object valueOf(String column) {
        return column.equals("messages") ? Long.valueOf(messages()) : Listing.Item.super.valueOf(column);
    }

    private long messages() {
        return gauges.ready() + gauges.unacknowledged() + gauges.scheduled();
    }

    /** Milliseconds since a time of the gauges, or null for none. */
    public @Nullable Long ageOf(long sinceMillis) {
        return sinceMillis == 0 ? null : Long.valueOf(Math.max(0, nowMillis - sinceMillis));
    }

    static Map<String, @Nullable Object> describe(Subscription terms) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("name", terms.name());
        json.put("client_id", terms.clientId());
        json.put("exchange", terms.exchange());
        json.put("topic", terms.routingKey());
        json.put("selector", terms.selector() == null ? null : terms.selector().text());
        json.put("durable", terms.durable());
        json.put("shared", terms.shared());
        json.put("no_local", terms.noLocal());
        return json;
    }
}
