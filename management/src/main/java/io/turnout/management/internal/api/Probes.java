package io.turnout.management.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.broker.Broker;
import io.turnout.management.internal.http.Dispatch;
import io.turnout.management.internal.http.Response;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Liveness and readiness, for whatever restarts or balances brokers. */
public record Probes(Supplier<@Nullable Broker> broker) implements Dispatch.Open {
    @Override
    public @Nullable Response get(String path) {
        Broker current = broker.get();
        return switch (path) {
            case "/health/live" -> status(200, "ok");
            case "/health/ready" ->
                current != null && current.isRunning()
                        ? status(200, "ok")
                        : status(503, current == null ? "starting" : "stopping");
            default -> null;
        };
    }

    /** Written by hand, since loading the JSON library would slow the start that a probe is waiting for. */
    private static Response status(int code, String status) {
        return Response.bytes(code, "application/json", ("{\"status\":\"" + status + "\"}").getBytes(UTF_8));
    }
}
