package io.turnout.management;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.turnout.broker.Broker;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Answers health checks. It starts before its broker, so that a long recovery is not taken for a dead process. */
public final class ManagementServer implements AutoCloseable {
    public static final int DEFAULT_PORT = 15672;

    private final HttpServer http;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, "turnout-http"));
    private volatile @Nullable Broker broker;

    private ManagementServer(HttpServer http) {
        this.http = http;
    }

    /**
     * Opens the port, or any free one for 0.
     *
     * @throws IOException with a message for the user, if the port is taken
     */
    public static ManagementServer start(String host, int port) throws IOException {
        ManagementServer server;
        try {
            server = new ManagementServer(HttpServer.create(new InetSocketAddress(host, port), 0));
        } catch (IOException e) {
            throw new IOException("Cannot listen on " + host + ":" + port + " (http-port): " + e.getMessage(), e);
        }
        server.http.createContext("/", server::answer);
        server.http.setExecutor(server.threads);
        server.http.start();
        return server;
    }

    /** From now on the server is ready for as long as this broker runs. */
    public void attach(Broker started) {
        broker = started;
    }

    public int port() {
        return http.getAddress().getPort();
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Broker current = broker;
            String path = exchange.getRequestURI().getPath();
            String method = exchange.getRequestMethod();
            if (!path.equals("/health/live") && !path.equals("/health/ready")) {
                reply(exchange, 404, "not found");
            } else if (!method.equals("GET") && !method.equals("HEAD")) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                reply(exchange, 405, "method not allowed");
            } else if (path.equals("/health/live") || (current != null && current.isRunning())) {
                reply(exchange, 200, "ok");
            } else {
                reply(exchange, 503, current == null ? "starting" : "stopping");
            }
        }
    }

    private static void reply(HttpExchange exchange, int code, String status) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(code, -1);
            return;
        }
        byte[] body = ("{\"status\":\"" + status + "\"}\n").getBytes(UTF_8);
        exchange.sendResponseHeaders(code, body.length);
        exchange.getResponseBody().write(body);
    }
}
