package io.turnout.management.internal.api;

import io.turnout.broker.internal.store.Snapshot;
import io.turnout.management.internal.http.Request;
import io.turnout.management.internal.http.Response;
import io.turnout.management.internal.http.Routes;
import io.turnout.management.internal.http.Tag;

/** A backup of the running broker. */
final class BackupRoute {
    private BackupRoute() {}

    static void addTo(Routes routes) {
        routes.get("/api/backup", Tag.ADMINISTRATOR, BackupRoute::backUp);
    }

    private static Response backUp(Request request) {
        Snapshot snapshot = request.control().snapshot();
        return Response.stream("application/zip", out -> {
                    request.audit("began a backup");
                    snapshot.writeZip(out);
                })
                .andFinally(snapshot::close)
                .with("Content-Disposition", "attachment; filename=\"turnout-backup.zip\"")
                .with("X-Approximate-Length", Long.toString(snapshot.segmentBytes()));
    }
}
