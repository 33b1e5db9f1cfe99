package io.turnout.management.internal.api;

import io.turnout.management.internal.http.Routes;

/** Every route of the HTTP API. */
public final class Api {
    private Api() {}

    public static Routes routes() {
        Routes routes = new Routes();
        OverviewRoutes.addTo(routes);
        HealthRoutes.addTo(routes);
        ClusterRoutes.addTo(routes);
        VhostRoutes.addTo(routes);
        UserRoutes.addTo(routes);
        PermissionRoutes.addTo(routes);
        PolicyRoutes.addTo(routes);
        DefinitionRoutes.addTo(routes);
        ConnectionRoutes.addTo(routes);
        ExchangeRoutes.addTo(routes);
        BindingRoutes.addTo(routes);
        PublishRoutes.addTo(routes);
        TransactionRoutes.addTo(routes);
        QueueRoutes.addTo(routes);
        MessageRoutes.addTo(routes);
        BackupRoute.addTo(routes);
        MetricsRoute.addTo(routes);
        return routes;
    }
}
