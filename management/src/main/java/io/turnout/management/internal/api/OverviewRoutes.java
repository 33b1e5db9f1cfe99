package io.turnout.management.internal.api;

import static io.turnout.management.internal.http.Tag.MANAGEMENT;
import static io.turnout.management.internal.http.Tag.MONITORING;

import io.turnout.broker.internal.connection.Product;
import io.turnout.broker.internal.server.Port;
import io.turnout.cluster.internal.node.Leadership;
import io.turnout.management.internal.http.HttpError;
import io.turnout.management.internal.http.Json;
import io.turnout.management.internal.http.Request;
import io.turnout.management.internal.http.Response;
import io.turnout.management.internal.http.Routes;
import io.turnout.management.internal.model.ClusterJson;
import io.turnout.management.internal.model.NodeView;
import io.turnout.management.internal.model.Totals;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The broker as a whole, and who is asking. */
final class OverviewRoutes {
    /** The release whose API this follows. Tools read it to choose their requests. */
    private static final String RABBITMQ_VERSION = "4.0.0";

    private OverviewRoutes() {}

    static void addTo(Routes routes) {
        routes.get("/api/overview", MANAGEMENT, OverviewRoutes::overview);
        routes.get(
                "/api/whoami",
                MANAGEMENT,
                request -> Response.json(Json.object(
                        "name",
                        request.caller().name(),
                        "tags",
                        request.caller().tags())));
        routes.get("/api/cluster-name", MANAGEMENT, request -> Response.json(Map.of("name", NodeView.NAME)));
        routes.get("/api/nodes", MONITORING, request -> Response.json(nodes(request)));
        routes.get(
                "/api/nodes/{node}",
                MONITORING,
                request -> Response.json(nodes(request).stream()
                        .filter(node -> request.path("node").equals(node.get("name")))
                        .findAny()
                        .orElseThrow(() -> HttpError.notFound("no node '" + request.path("node") + "'"))));
    }

    private static List<Map<String, @Nullable Object>> nodes(Request request) {
        Map<String, @Nullable Object> own = request.control().read(NodeView::of).toJson();
        Leadership cluster = request.cluster();
        return cluster == null ? List.of(own) : ClusterJson.nodes(cluster.status(), own);
    }

    private static Response overview(Request request) {
        record Seen(NodeView node, Totals totals, List<String> exchangeTypes) {}
        Seen seen = request.control()
                .read(core -> new Seen(
                        NodeView.of(core),
                        new Totals(request.realms(core), request.caller()::maySee),
                        core.exchangeTypes().names()));
        Map<String, @Nullable Object> json =
                Json.object("product_name", Product.NAME, "product_version", Product.VERSION);
        json.put("management_version", Product.VERSION);
        json.put("rabbitmq_version", RABBITMQ_VERSION);
        json.put("cluster_name", NodeView.NAME);
        json.put("node", NodeView.NAME);
        json.put("uptime", NodeView.uptimeMillis());
        json.put("rates_mode", "basic");
        json.put(
                "exchange_types",
                seen.exchangeTypes().stream()
                        .map(name -> Map.of("name", name, "enabled", true))
                        .toList());
        json.put("object_totals", seen.totals().objects());
        json.put("queue_totals", seen.totals().messages());
        json.put("message_stats", seen.totals().traffic());
        json.put("alarms", seen.node().alarms());
        json.put("memory_used", seen.node().usedBytes());
        json.put("memory_limit", seen.node().limitBytes());
        Leadership cluster = request.cluster();
        if (cluster != null && request.caller().has(MONITORING)) {
            json.put("cluster", ClusterJson.of(cluster.status()));
        }
        if (request.caller().has(MONITORING)) {
            json.put(
                    "listeners",
                    request.ports().stream().map(OverviewRoutes::describe).toList());
        }
        return Response.json(json);
    }

    private static Map<String, @Nullable Object> describe(Port port) {
        return Json.object(
                "node", NodeView.NAME, "protocol", port.protocol(), "ip_address", port.host(), "port", port.number());
    }
}
