package io.turnout.management.internal.model;

import io.turnout.cluster.internal.node.Report;
import io.turnout.cluster.internal.node.Status;
import io.turnout.management.internal.http.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cluster's status in JSON. */
public final class ClusterJson {
    private ClusterJson() {}

    public static Map<String, @Nullable Object> of(Status status) {
        Map<String, @Nullable Object> json = Json.object("id", status.id().toString(), "leader", status.leader());
        json.put("term", status.term());
        json.put("format", status.format());
        json.put("members", status.members().stream().map(ClusterJson::member).toList());
        return json;
    }

    /** As RabbitMQ lists nodes. Only the leader has a core, and so figures of its own. */
    public static List<Map<String, @Nullable Object>> nodes(Status status, Map<String, @Nullable Object> leader) {
        return status.members().stream()
                .map(row -> {
                    Map<String, @Nullable Object> json = Json.object("type", "disc", "running", row.isUp());
                    if (row.member().id().equals(status.leader())) {
                        json.putAll(leader);
                    }
                    json.put("name", row.member().id());
                    json.put("disk_free_alarm", row.isLowOnDisk());
                    return json;
                })
                .toList();
    }

    private static Map<String, @Nullable Object> member(Status.Row row) {
        Map<String, @Nullable Object> json =
                Json.object("id", row.member().id(), "address", row.member().address());
        json.put("role", row.role());
        json.put("up", row.isUp());
        json.put("lag", row.lag());
        json.put("disk_alarm", row.isLowOnDisk());
        json.put("trouble", row.trouble());
        Report report = row.report();
        if (report != null) {
            json.put("advertised_address", report.address());
            json.put("version", report.version());
            json.put("oldest_format", report.readable().oldest());
            json.put("newest_format", report.readable().newest());
        }
        return json;
    }
}
