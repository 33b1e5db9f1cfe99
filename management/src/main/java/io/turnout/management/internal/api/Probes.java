package io.turnout.management.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.management.internal.http.Dispatch;
import io.turnout.management.internal.http.Response;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Liveness and readiness, for whatever restarts or balances brokers. */
public record Probes(Supplier<State> state) implements Dispatch.Open {
    /** Whether clients can connect, and if not, why. */
    public enum State {
        OK,
        STARTING,
        STOPPING,
        LEADERLESS
    }

    @Override
    public @Nullable Response get(String path) {
        State now = state.get();
        return switch (path) {
            case "/health/live" -> status(200, "ok");
            case "/health/ready" ->
                status(now == State.OK ? 200 : 503, now.name().toLowerCase(Locale.ROOT));
            default -> null;
        };
    }

    /** Written by hand, since loading the JSON library would slow the start that a probe is waiting for. */
    private static Response status(int code, String status) {
        return Response.bytes(code, "application/json", ("{\"status\":\"" + status + "\"}").getBytes(UTF_8));
    }
}
