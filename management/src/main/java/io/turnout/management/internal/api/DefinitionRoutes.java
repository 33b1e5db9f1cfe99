package io.turnout.management.internal.api;

import static io.turnout.management.internal.http.Tag.ADMINISTRATOR;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.broker.internal.definitions.DefinitionsFile;
import io.turnout.broker.internal.definitions.DefinitionsJson;
import io.turnout.broker.internal.definitions.Export;
import io.turnout.broker.internal.security.Accounts;
import io.turnout.management.internal.http.HttpError;
import io.turnout.management.internal.http.Request;
import io.turnout.management.internal.http.Response;
import io.turnout.management.internal.http.Routes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** The export and import of definitions, for the broker or for one vhost. */
final class DefinitionRoutes {
    private DefinitionRoutes() {}

    static void addTo(Routes routes) {
        for (String path : List.of("/api/definitions", "/api/definitions/{vhost}")) {
            routes.get(path, ADMINISTRATOR, DefinitionRoutes::export);
            routes.post(path, ADMINISTRATOR, DefinitionRoutes::load);
        }
    }

    private static Response export(Request request) {
        Accounts accounts = request.control().accounts();
        Map<String, ?> sections = request.control()
                .read(core ->
                        request.has("vhost") ? Export.of(request.host(core), accounts) : Export.of(core, accounts));
        return Response.bytes(
                200, "application/json", DefinitionsJson.write(sections).getBytes(UTF_8));
    }

    private static Response load(Request request) throws IOException {
        request.control().read(request::realms);
        List<String> skipped = request.control().load(read(request, request.bytes(DefinitionsJson.MAX_BYTES)));
        if (request.has("vhost")) {
            request.audit("imported definitions into vhost {}", request.vhost());
        } else {
            request.audit("imported definitions");
        }
        return skipped.isEmpty() ? Response.noContent() : Response.json(Map.of("skipped", skipped));
    }

    private static DefinitionsFile read(Request request, byte[] body) {
        InputStream in = new ByteArrayInputStream(body);
        try {
            return request.has("vhost") ? DefinitionsFile.read(in, request.vhost()) : DefinitionsFile.read(in);
        } catch (IOException e) {
            throw HttpError.badRequest(String.valueOf(e.getMessage()));
        }
    }
}
