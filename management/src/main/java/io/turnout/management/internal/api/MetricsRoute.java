package io.turnout.management.internal.api;

import io.turnout.cluster.internal.node.Leadership;
import io.turnout.management.internal.http.Request;
import io.turnout.management.internal.http.Response;
import io.turnout.management.internal.http.Routes;
import io.turnout.management.internal.http.Tag;
import io.turnout.management.internal.metrics.ClusterMetrics;
import io.turnout.management.internal.metrics.Metrics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prometheus's scrape. Micrometer is loaded by the first, so a broker that no one scrapes pays nothing. */
final class MetricsRoute {
    private @Nullable Metrics metrics;
    private @Nullable ClusterMetrics clusterMetrics;

    private MetricsRoute() {}

    static void addTo(Routes routes) {
        routes.get("/metrics", Tag.MONITORING, new MetricsRoute()::scrape);
    }

    private synchronized Response scrape(Request request) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        // With every node scraped, a sum would otherwise count each queue once for each node.
        if (request.via() == null) {
            metrics = Objects.requireNonNullElseGet(metrics, Metrics::new);
            metrics.scrape(request.control(), text);
        }
        Leadership cluster = request.cluster();
        if (cluster != null) {
            clusterMetrics = Objects.requireNonNullElseGet(clusterMetrics, ClusterMetrics::new);
            clusterMetrics.scrape(cluster.status(), text);
        }
        return Response.bytes(200, Metrics.CONTENT_TYPE, text.toByteArray());
    }
}
