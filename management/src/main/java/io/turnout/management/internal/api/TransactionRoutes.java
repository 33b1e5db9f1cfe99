package io.turnout.management.internal.api;

import static io.turnout.management.internal.http.Tag.ADMINISTRATOR;

import io.turnout.broker.internal.core.session.BranchId;
import io.turnout.broker.internal.core.session.Branches;
import io.turnout.broker.internal.core.session.InDoubt;
import io.turnout.broker.internal.core.session.Realm;
import io.turnout.management.internal.http.HttpError;
import io.turnout.management.internal.http.Json;
import io.turnout.management.internal.http.Listing;
import io.turnout.management.internal.http.Request;
import io.turnout.management.internal.http.Response;
import io.turnout.management.internal.http.Routes;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The XA branches that are in doubt. */
final class TransactionRoutes {
    private static final String BRANCH = "/api/transactions/{vhost}/{xid}";

    private TransactionRoutes() {}

    static void addTo(Routes routes) {
        routes.get("/api/transactions", ADMINISTRATOR, TransactionRoutes::list);
        routes.get("/api/transactions/{vhost}", ADMINISTRATOR, TransactionRoutes::list);
        routes.post(
                BRANCH + "/commit",
                ADMINISTRATOR,
                request -> decide(request, "committed", (branches, id) -> branches.decide(id, true)));
        routes.post(
                BRANCH + "/rollback",
                ADMINISTRATOR,
                request -> decide(request, "rolled back", (branches, id) -> branches.decide(id, false)));
        routes.post(BRANCH + "/forget", ADMINISTRATOR, request -> decide(request, "forgot", Branches::forget));
    }

    /** Even "no such branch" must not be said of a commit that is not yet on disk. */
    private static Response list(Request request) {
        return Listing.ofJson(
                request,
                request.control()
                        .change(core -> request.realms(core).stream()
                                .flatMap(realm ->
                                        realm.branches().inDoubt().stream().map(branch -> describe(realm, branch)))
                                .toList()));
    }

    private static Map<String, @Nullable Object> describe(Realm realm, InDoubt branch) {
        Map<String, @Nullable Object> json =
                Json.object("vhost", realm.host().name(), "xid", branch.id().toString());
        json.put("state", branch.state().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        json.put("prepared_at", branch.preparedAtMillis());
        json.put("sends", branch.sends());
        json.put("receipts", branch.receipts());
        return json;
    }

    private static Response decide(Request request, String deed, BiConsumer<Branches, BranchId> decision) {
        BranchId decided = request.control().change(core -> {
            Branches branches = request.caller().visible(core, request.vhost()).branches();
            BranchId id = branches.inDoubt().stream()
                    .map(InDoubt::id)
                    .filter(each -> each.toString().equalsIgnoreCase(request.path("xid")))
                    .findAny()
                    .orElseThrow(() -> HttpError.notFound(
                            "no prepared branch " + request.path("xid") + " in vhost '" + request.vhost() + "'"));
            decision.accept(branches, id);
            return id;
        });
        request.audit(deed + " XA branch {} in vhost {}", decided, request.vhost());
        return Response.noContent();
    }
}
