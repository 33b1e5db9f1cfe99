package io.turnout.management.internal.model;

import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.Remote;
import io.turnout.management.internal.http.Json;
import io.turnout.management.internal.http.Listing;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection and its channels at one moment. */
public record ConnectionView(
        String name,
        String peerAddress,
        String vhost,
        String user,
        @Nullable String clientId,
        long connectedAtMillis,
        Remote.Facts facts)
        implements Listing.Item {
    public static ConnectionView of(Client client) {
        return new ConnectionView(
                client.remote().name(),
                client.remote().peerAddress(),
                client.host().name(),
                client.rights().user(),
                client.clientId(),
                client.connectedAtMillis(),
                client.remote().facts());
    }

    @Override
    public Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = details();
        json.put("vhost", vhost);
        json.put("user", user);
        json.put("node", NodeView.NAME);
        json.put("type", "network");
        json.put("protocol", facts.protocol());
        json.put("state", facts.blocked() ? "blocked" : "running");
        putAddress(json, "", facts.ownAddress());
        json.put("ssl", facts.secure());
        json.put("timeout", facts.heartbeatSeconds());
        json.put("channels", facts.channels().size());
        json.put("connected_at", connectedAtMillis);
        json.put("client_id", clientId);
        json.put("client_properties", facts.properties());
        json.put("user_provided_name", facts.properties().get("connection_name"));
        return json;
    }

    /** The consumers are given by the names of their channels. */
    public Stream<Map<String, @Nullable Object>> channels(Map<String, List<ConsumerView>> consumers) {
        return facts.channels().stream().map(channel -> {
            String own = channelName(name, channel.number());
            List<ConsumerView> its = consumers.getOrDefault(own, List.of());
            Map<String, @Nullable Object> json =
                    Json.object("name", own, "number", channel.number(), "vhost", vhost, "user", user);
            json.put("node", NodeView.NAME);
            json.put("state", "running");
            json.put("connection_details", details());
            json.put("confirm", channel.confirms());
            json.put("transactional", channel.transacted());
            json.put("prefetch_count", channel.prefetch());
            json.put("global_prefetch_count", channel.sharedPrefetch());
            json.put("messages_unacknowledged", channel.unacknowledged());
            json.put("consumer_count", its.size());
            json.put("consumer_details", its.stream().map(ConsumerView::toJson).toList());
            return json;
        });
    }

    static String channelName(String connection, int number) {
        return connection + " (" + number + ")";
    }

    private Map<String, @Nullable Object> details() {
        Map<String, @Nullable Object> json = Json.object("name", name);
        putAddress(json, "peer_", peerAddress);
        return json;
    }

    static void putAddress(Map<String, @Nullable Object> json, String prefix, String address) {
        int colon = address.lastIndexOf(':');
        json.put(
                prefix + "host",
                colon < 0 ? address : address.substring(0, colon).replaceAll("[\\[\\]]", ""));
        json.put(prefix + "port", colon < 0 ? 0 : Integer.parseInt(address.substring(colon + 1)));
    }
}
