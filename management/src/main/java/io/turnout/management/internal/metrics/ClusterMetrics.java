package io.turnout.management.internal.metrics;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.turnout.cluster.internal.node.Status;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The metrics of a cluster's members. One scrape at a time. */
public final class ClusterMetrics {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Family<Status> cluster = new Family<>(registry, List.of(), status -> List.of());
    private final Family<Status.Row> members =
            new Family<>(registry, List.of("node"), row -> List.of(row.member().id()));

    public ClusterMetrics() {
        cluster.gauge("turnout.cluster.term", "Rises with each election", Status::term);
        members.gauge(
                        "turnout.cluster.leader",
                        "1 for the leader",
                        row -> row.role().equals("leader") ? 1 : 0)
                .gauge("turnout.cluster.member.up", "1 while it leads or follows", row -> row.isUp() ? 1 : 0)
                .gauge(
                        "turnout.cluster.lag.entries",
                        "Committed entries that it is not known to have",
                        Status.Row::lag);
    }

    public void scrape(Status status, OutputStream out) throws IOException {
        cluster.show(List.of(status));
        members.show(status.members());
        registry.scrape(out, Metrics.CONTENT_TYPE);
    }
}
