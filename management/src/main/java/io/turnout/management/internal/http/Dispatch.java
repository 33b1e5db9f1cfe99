package io.turnout.management.internal.http;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.turnout.broker.internal.connection.LogText;
import io.turnout.broker.internal.definitions.BadDefinitions;
import io.turnout.broker.internal.server.Control;
import io.turnout.internal.amqp.AmqpException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a request to its answer: what is open to all, or else a login, a route and its handler. */
public final class Dispatch implements HttpHandler {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatch.class);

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

    private final List<Open> open;
    private final Routes routes;
    private final Workers workers;
    private final Supplier<@Nullable Control> broker;

    /** The supplier gives null while the broker is starting. */
    public Dispatch(List<Open> open, Routes routes, Supplier<@Nullable Control> broker, Workers workers) {
        this.workers = workers;
        this.open = open;
        this.routes = routes;
        this.broker = broker;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Response response = answerOrExplain(exchange);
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

    private Response answerOrExplain(HttpExchange exchange) throws IOException {
        try {
            return answer(exchange);
        } catch (HttpError e) {
            return e.toResponse();
        } catch (AmqpException e) {
            return HttpError.of(e).toResponse();
        } catch (IllegalArgumentException | BadDefinitions e) {
            return HttpError.badRequest(String.valueOf(e.getMessage())).toResponse();
        } catch (Control.Stopped e) {
            return new HttpError(503, "unavailable", "the broker is stopping").toResponse();
        } catch (RuntimeException e) {
            LOG.error(
                    "Failed to answer {}",
                    LogText.quoted(exchange.getRequestURI().getRawPath()),
                    e);
            return new HttpError(500, "internal_error", "the broker's log has the cause").toResponse();
        }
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
        Routes.Match match = routes.find(method, path);
        Control control = broker.get();
        if (control == null) {
            throw new HttpError(503, "unavailable", "the broker is starting");
        }
        Caller caller = Logins.logIn(exchange, control);
        caller.require(match.tag());
        workers.trustCurrent();
        return match.handler().handle(new Request(exchange, match.path(), caller, control));
    }
}
