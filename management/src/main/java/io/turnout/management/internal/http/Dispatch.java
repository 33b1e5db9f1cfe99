package io.turnout.management.internal.http;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a request to its answer: what is open to all, or else the broker's. */
public final class Dispatch implements HttpHandler {

    private static final Map<String, String> SAFETY = Map.of(
            "Cache-Control", "no-store",
            "Content-Security-Policy",
                    "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
            "Referrer-Policy", "no-referrer",
            "X-Content-Type-Options", "nosniff");

    /** What needs no login, and can only be read. */
    public interface Open {
        /** Null if the path is not one of its own. */
        @Nullable
        Response get(String path) throws IOException;
    }

    /** What needs a login. */
    public interface Backend {
        Response answer(Call call) throws IOException;
    }

    private final List<Open> open;
    private final Backend backend;
    private final Workers workers;

    public Dispatch(List<Open> open, Backend backend, Workers workers) {
        this.open = open;
        this.backend = backend;
        this.workers = workers;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Response response = answer(exchange);
        try {
            send(response, exchange);
        } finally {
            response.cleanUp().run();
        }
    }

    private static void send(Response response, HttpExchange exchange) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        SAFETY.forEach(headers::set);
        response.headers().forEach(headers::set);
        // The challenge would make a browser cover the console's own login form with a dialog.
        if (response.status() == 401 && !exchange.getRequestHeaders().containsKey("X-Requested-With")) {
            headers.set("WWW-Authenticate", "Basic realm=\"Turnout\", charset=\"UTF-8\"");
        }
        Response.Body body = exchange.getRequestMethod().equals("HEAD") ? null : response.body();
        exchange.sendResponseHeaders(response.status(), body == null ? -1 : response.length());
        if (body != null) {
            body.writeTo(exchange.getResponseBody());
        }
        // Not in a finally block: closing would end a stream that has failed as if it were whole.
        exchange.close();
    }

    private Response answer(HttpExchange exchange) throws IOException {
        String method = exchange.getRequestMethod();
        String path = exchange.getRequestURI().getRawPath();
        for (Open part : open) {
            Response response = part.get(path);
            if (response != null) {
                return method.equals("GET") || method.equals("HEAD")
                        ? response
                        : new HttpError(405, "method_not_allowed", "use GET")
                                .toResponse()
                                .with("Allow", "GET, HEAD");
            }
        }
        return backend.answer(new Call(
                method,
                exchange.getRequestURI(),
                exchange.getRequestHeaders(),
                exchange.getRemoteAddress(),
                exchange.getRequestBody(),
                null,
                workers::trustCurrent));
    }
}
