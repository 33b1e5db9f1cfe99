package io.turnout.management.internal.api;

import static io.turnout.management.internal.http.Tag.MANAGEMENT;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.management.internal.http.HttpError;
import io.turnout.management.internal.http.Listing;
import io.turnout.management.internal.http.Request;
import io.turnout.management.internal.http.Response;
import io.turnout.management.internal.http.Routes;
import io.turnout.management.internal.http.Tag;
import io.turnout.management.internal.model.ConnectionView;
import io.turnout.management.internal.model.ConsumerView;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Connections, with their channels and consumers. */
final class ConnectionRoutes {
    private static final String CONNECTION = "/api/connections/{connection}";
    private static final String OF_USER = "/api/connections/username/{user}";

    private ConnectionRoutes() {}

    static void addTo(Routes routes) {
        for (String path : List.of("/api/connections", "/api/vhosts/{vhost}/connections", OF_USER)) {
            routes.get(path, MANAGEMENT, request -> Listing.of(request, connections(request)));
        }
        routes.get(
                CONNECTION,
                MANAGEMENT,
                request -> Response.json(connections(request).get(0).toJson()));
        routes.delete(CONNECTION, MANAGEMENT, ConnectionRoutes::close);
        routes.delete(OF_USER, MANAGEMENT, ConnectionRoutes::close);
        for (String path : List.of("/api/channels", "/api/vhosts/{vhost}/channels", CONNECTION + "/channels")) {
            routes.get(
                    path,
                    MANAGEMENT,
                    request -> Listing.ofJson(request, channels(request).toList()));
        }
        routes.get(
                "/api/channels/{channel}",
                MANAGEMENT,
                request -> Response.json(channels(request)
                        .filter(channel -> request.path("channel").equals(channel.get("name")))
                        .findAny()
                        .orElseThrow(() -> HttpError.notFound("no such channel"))));
        routes.get("/api/consumers", MANAGEMENT, request -> Listing.of(request, consumers(request)));
        routes.get("/api/consumers/{vhost}", MANAGEMENT, request -> Listing.of(request, consumers(request)));
    }

    /** Those that the path names and the caller may see. */
    private static List<Client> clients(Request request, Core core) {
        List<Client> clients = request.realms(core).stream()
                .flatMap(realm -> realm.clients().all().stream())
                .filter(request.caller()::maySee)
                .filter(client -> !request.has("user") || client.rights().user().equals(request.path("user")))
                .filter(client ->
                        !request.has("connection") || client.remote().name().equals(request.path("connection")))
                .toList();
        if (clients.isEmpty() && request.has("connection")) {
            throw HttpError.notFound("no such connection");
        }
        return clients;
    }

    private static List<ConnectionView> connections(Request request) {
        return request.control()
                .read(core ->
                        clients(request, core).stream().map(ConnectionView::of).toList());
    }

    private static List<ConsumerView> consumers(Request request) {
        return request.control().read(core -> ConsumerView.allIn(request.realms(core)));
    }

    private static Stream<Map<String, @Nullable Object>> channels(Request request) {
        Map<String, List<ConsumerView>> consumers =
                consumers(request).stream().collect(Collectors.groupingBy(ConsumerView::channelName));
        return connections(request).stream().flatMap(connection -> connection.channels(consumers));
    }

    /** Only an administrator closes other users' connections. */
    private static Response close(Request request) {
        String reason = Objects.requireNonNullElse(request.header("X-Reason"), "Closed via management plugin");
        List<String> closed = request.control().change(core -> {
            List<Client> clients = clients(request, core);
            if (clients.stream()
                    .anyMatch(client ->
                            !client.rights().user().equals(request.caller().name()))) {
                request.caller().require(Tag.ADMINISTRATOR);
            }
            clients.forEach(client -> client.evict(new AmqpException(ReplyCode.CONNECTION_FORCED, reason)));
            return clients.stream().map(client -> client.remote().name()).toList();
        });
        closed.forEach(name -> request.audit("closed connection {}", name));
        return Response.noContent();
    }
}
