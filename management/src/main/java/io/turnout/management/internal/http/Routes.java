package io.turnout.management.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table of routes that need a login. A path's {@code {name}} stands for one percent-encoded part. */
public final class Routes {
    /** Answers one route. */
    public interface Handler {
        Response handle(Request request) throws IOException;
    }

    record Match(Tag tag, Handler handler, Map<String, String> path) {}

    private record Route(String method, List<String> parts, Tag tag, Handler handler) {}

    private final List<Route> routes = new ArrayList<>();

    public void get(String path, Tag tag, Handler handler) {
        add("GET", path, tag, handler);
    }

    public void put(String path, Tag tag, Handler handler) {
        add("PUT", path, tag, handler);
    }

    public void post(String path, Tag tag, Handler handler) {
        add("POST", path, tag, handler);
    }

    public void delete(String path, Tag tag, Handler handler) {
        add("DELETE", path, tag, handler);
    }

    /** Of several routes that fit, the one that was added first counts. */
    Match find(String method, String rawPath) {
        List<String> parts = Arrays.stream(rawPath.split("/"))
                .map(part -> URLDecoder.decode(part.replace("+", "%2B"), UTF_8))
                .toList();
        Set<String> allowed = new LinkedHashSet<>();
        for (Route route : routes) {
            Map<String, String> path = match(route.parts(), parts);
            if (path != null && route.method().equals(method.equals("HEAD") ? "GET" : method)) {
                return new Match(route.tag(), route.handler(), path);
            } else if (path != null) {
                allowed.add(route.method());
            }
        }
        if (allowed.isEmpty()) {
            throw HttpError.notFound("no such route");
        }
        Response refusal = new HttpError(405, "method_not_allowed", "use one of " + allowed)
                .toResponse()
                .with("Allow", String.join(", ", allowed));
        return new Match(Tag.MANAGEMENT, request -> refusal, Map.of());
    }

    private void add(String method, String path, Tag tag, Handler handler) {
        routes.add(new Route(method, List.of(path.split("/")), tag, handler));
    }

    private static @Nullable Map<String, String> match(List<String> pattern, List<String> parts) {
        if (pattern.size() != parts.size()) {
            return null;
        }
        Map<String, String> path = new HashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            String wanted = pattern.get(i);
            if (wanted.startsWith("{")) {
                path.put(wanted.substring(1, wanted.length() - 1), parts.get(i));
            } else if (!wanted.equals(parts.get(i))) {
                return null;
            }
        }
        return path;
    }
}
