package io.turnout.management.internal.api;

import static io.turnout.management.internal.http.Tag.MANAGEMENT;
import static io.turnout.management.internal.http.Tag.POLICYMAKER;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.policy.ApplyTo;
import io.turnout.broker.internal.core.policy.Policy;
import io.turnout.broker.internal.core.session.Realm;
import io.turnout.broker.internal.core.topology.Policies;
import io.turnout.management.internal.http.HttpError;
import io.turnout.management.internal.http.Json;
import io.turnout.management.internal.http.Listing;
import io.turnout.management.internal.http.Request;
import io.turnout.management.internal.http.Response;
import io.turnout.management.internal.http.Routes;
import io.turnout.management.internal.http.Tag;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Policies. */
final class PolicyRoutes {
    private static final String POLICY = "/api/policies/{vhost}/{policy}";

    private PolicyRoutes() {}

    static void addTo(Routes routes) {
        routes.get("/api/policies", MANAGEMENT, request -> Listing.ofJson(request, all(request)));
        routes.get("/api/policies/{vhost}", MANAGEMENT, request -> Listing.ofJson(request, all(request)));
        routes.get(
                POLICY,
                MANAGEMENT,
                request -> Response.json(all(request).stream()
                        .filter(policy -> request.path("policy").equals(policy.get("name")))
                        .findAny()
                        .orElseThrow(() -> missing(request))));
        routes.put(POLICY, POLICYMAKER, PolicyRoutes::put);
        routes.delete(POLICY, POLICYMAKER, PolicyRoutes::delete);
    }

    private static List<Map<String, @Nullable Object>> all(Request request) {
        return request.control().read(core -> {
            List<Map<String, @Nullable Object>> policies = new ArrayList<>();
            for (Realm realm : request.realms(core)) {
                for (Policy policy : realm.host().policies().all()) {
                    Map<String, @Nullable Object> json =
                            Json.object("vhost", realm.host().name());
                    json.putAll(policy.attributes());
                    policies.add(json);
                }
            }
            return policies;
        });
    }

    private static Response put(Request request) throws IOException {
        Table body = request.body();
        if (body.fields().get("definition") == null) {
            throw HttpError.badRequest("'definition' is missing");
        }
        Policy policy = new Policy(
                request.newName("policy"),
                body.text("pattern"),
                ApplyTo.parse(Objects.requireNonNullElse(body.optionalText("apply-to"), ApplyTo.ALL.text())),
                body.number("priority", 0),
                body.table("definition").fields());
        boolean isNew = request.control().change(core -> {
            Policies policies = changeable(request, core);
            int before = policies.all().size();
            policies.put(List.of(policy));
            return policies.all().size() > before;
        });
        request.audit("set policy {} in vhost {} to {}", policy.name(), request.vhost(), policy.attributes());
        return Response.put(isNew);
    }

    private static Response delete(Request request) {
        if (!request.control().change(core -> changeable(request, core).remove(request.path("policy")))) {
            throw missing(request);
        }
        request.audit("deleted policy {} in vhost {}", request.path("policy"), request.vhost());
        return Response.noContent();
    }

    /** Seeing every vhost is not enough. */
    private static Policies changeable(Request request, Core core) {
        return (request.caller().has(Tag.ADMINISTRATOR)
                        ? request.host(core)
                        : request.client(core).host())
                .policies();
    }

    private static HttpError missing(Request request) {
        return HttpError.notFound("no policy '" + request.path("policy") + "'");
    }
}
