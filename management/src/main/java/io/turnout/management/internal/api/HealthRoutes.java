package io.turnout.management.internal.api;

import static io.turnout.management.internal.http.Tag.MANAGEMENT;

import io.turnout.broker.internal.server.Port;
import io.turnout.cluster.internal.node.Leadership;
import io.turnout.cluster.internal.node.Status;
import io.turnout.management.internal.http.Json;
import io.turnout.management.internal.http.Request;
import io.turnout.management.internal.http.Response;
import io.turnout.management.internal.http.Routes;
import io.turnout.management.internal.model.NodeView;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** RabbitMQ's health checks. Each passes with 200 or fails with 503, and none passes unless the core answers. */
final class HealthRoutes {
    private static final String CHECKS = "/api/health/checks/";
    private static final Map<String, String> PROTOCOLS =
            Map.of("amqp091", "amqp", "amqp10", "amqp", "amqps", "amqp/ssl", "amqp+ssl", "amqp/ssl");

    private HealthRoutes() {}

    static void addTo(Routes routes) {
        routes.get(CHECKS + "alarms", MANAGEMENT, HealthRoutes::alarms);
        routes.get(CHECKS + "local-alarms", MANAGEMENT, HealthRoutes::alarms);
        routes.get(
                CHECKS + "port-listener/{port}",
                MANAGEMENT,
                request -> listener(
                        request, port -> Integer.toString(port.number()).equals(request.path("port"))));
        routes.get(CHECKS + "protocol-listener/{protocol}", MANAGEMENT, request -> {
            String asked = request.path("protocol").toLowerCase(Locale.ROOT);
            return listener(request, port -> port.protocol().equals(PROTOCOLS.getOrDefault(asked, asked)));
        });
        for (String check : List.of("virtual-hosts", "is-in-service", "ready-to-serve-clients")) {
            routes.get(CHECKS + check, MANAGEMENT, request -> request.control().read(core -> verdict(null)));
        }
        routes.get(CHECKS + "node-is-quorum-critical", MANAGEMENT, HealthRoutes::quorum);
        routes.get("/api/aliveness-test/{vhost}", MANAGEMENT, request -> {
            request.control().change(request::host);
            return verdict(null);
        });
    }

    private static Response alarms(Request request) {
        List<String> alarms = request.control().read(NodeView::of).alarms();
        return verdict(alarms.isEmpty() ? null : "the broker is low on " + String.join(" and ", alarms));
    }

    private static Response quorum(Request request) {
        Leadership cluster = request.cluster();
        if (cluster == null) {
            return verdict(null);
        }
        Status status = cluster.status();
        String node = Objects.requireNonNullElse(request.via(), status.leader());
        return verdict(status.dependsOn(node) ? "without " + node + " the cluster would have no majority" : null);
    }

    private static Response listener(Request request, Predicate<Port> wanted) {
        return verdict(request.ports().stream().anyMatch(wanted) ? null : "no active listener");
    }

    private static Response verdict(@Nullable String failure) {
        return failure == null
                ? Response.json(Map.of("status", "ok"))
                : Response.json(503, Json.object("status", "failed", "reason", failure));
    }
}
