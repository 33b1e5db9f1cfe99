package io.turnout.management.internal.api;

import io.turnout.management.internal.http.Request;
import io.turnout.management.internal.http.Response;
import io.turnout.management.internal.http.Routes;
import io.turnout.management.internal.http.Tag;
import io.turnout.management.internal.metrics.Metrics;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Prometheus's scrape. Micrometer is loaded by the first, so a broker that no one scrapes pays nothing. */
final class MetricsRoute {
    private @Nullable Metrics metrics;

    private MetricsRoute() {}

    static void addTo(Routes routes) {
        routes.get("/metrics", Tag.MONITORING, new MetricsRoute()::scrape);
    }

    private synchronized Response scrape(Request request) throws IOException {
        if (metrics == null) {
            metrics = new Metrics();
        }
        return Response.bytes(200, Metrics.CONTENT_TYPE, metrics.scrape(request.control()));
    }
}
