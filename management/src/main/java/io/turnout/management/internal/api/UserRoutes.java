package io.turnout.management.internal.api;

import static io.turnout.management.internal.http.Tag.ADMINISTRATOR;

import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.security.Accounts;
import io.turnout.broker.internal.security.Grant;
import io.turnout.broker.internal.security.PasswordHash;
import io.turnout.broker.internal.security.User;
import io.turnout.management.internal.http.HttpError;
import io.turnout.management.internal.http.Json;
import io.turnout.management.internal.http.Listing;
import io.turnout.management.internal.http.Request;
import io.turnout.management.internal.http.Response;
import io.turnout.management.internal.http.Routes;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Users. */
final class UserRoutes {
    private static final String USER = "/api/users/{user}";

    private UserRoutes() {}

    static void addTo(Routes routes) {
        routes.get("/api/users", ADMINISTRATOR, request -> list(request, false));
        routes.get("/api/users/without-permissions", ADMINISTRATOR, request -> list(request, true));
        routes.get(
                USER,
                ADMINISTRATOR,
                request -> Response.json(describe(request.control().read(core -> named(request)))));
        routes.put(USER, ADMINISTRATOR, UserRoutes::put);
        routes.delete(USER, ADMINISTRATOR, UserRoutes::delete);
    }

    /** Core thread only. */
    static User named(Request request) {
        return HttpError.require(
                request.control().accounts().findUser(request.path("user")), "user '" + request.path("user") + "'");
    }

    private static Response list(Request request, boolean onlyWithoutPermissions) {
        Accounts accounts = request.control().accounts();
        List<User> users = request.control().read(core -> {
            Set<String> leftOut = onlyWithoutPermissions
                    ? accounts.grants().stream().map(Grant::user).collect(Collectors.toSet())
                    : Set.of();
            return accounts.users().stream()
                    .filter(user -> !leftOut.contains(user.name()))
                    .toList();
        });
        return Listing.ofJson(request, users.stream().map(UserRoutes::describe).toList());
    }

    private static Map<String, @Nullable Object> describe(User user) {
        PasswordHash password = user.password();
        Map<String, @Nullable Object> json = Json.object("name", user.name(), "tags", user.tags());
        json.put("password_hash", password == null ? "" : password.encoded());
        json.put("hashing_algorithm", password == null ? null : password.algorithm());
        return json;
    }

    /** What the body leaves out, an existing user keeps. */
    private static Response put(Request request) throws IOException {
        String name = request.path("user");
        Table body = request.body();
        boolean setsPassword =
                body.fields().get("password") != null || body.fields().get("password_hash") != null;
        PasswordHash password = PasswordHash.from(body);
        Accounts accounts = request.control().accounts();
        User given = new User(name, password, new LinkedHashSet<>(body.words("tags")));
        boolean isNew = request.control().change(core -> {
            User old = accounts.findUser(name);
            if (old == null && !setsPassword) {
                throw HttpError.badRequest(
                        "a new user needs a 'password', or a 'password_hash' that is empty for none");
            }
            accounts.putUser(
                    old == null
                            ? given
                            : new User(
                                    name,
                                    setsPassword ? password : old.password(),
                                    body.fields().get("tags") == null ? old.tags() : given.tags()));
            return old == null;
        });
        request.audit(
                isNew ? "added user {}" : setsPassword ? "changed user {} and its password" : "changed user {}", name);
        return Response.put(isNew);
    }

    private static Response delete(Request request) {
        request.control()
                .change(core ->
                        request.control().accounts().deleteUser(named(request).name()));
        request.audit("deleted user {}", request.path("user"));
        return Response.noContent();
    }
}
