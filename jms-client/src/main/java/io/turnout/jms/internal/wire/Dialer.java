package io.turnout.jms.internal.wire;

import io.netty.channel.EventLoop;
import io.turnout.jms.internal.transport.Routes;
import io.turnout.jms.internal.transport.Transport;
import io.turnout.jms.internal.url.Login;
import io.turnout.jms.internal.url.Option;
import io.turnout.jms.internal.url.Options;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens the wires of one JMS connection, all under the same resume token. */
final class Dialer {
    private final Routes routes;
    private final Login login;
    private final EventLoop loop;
    private final Consumer<Wire> onEnd;
    private final String token = UUID.randomUUID().toString();
    private @Nullable Wire dialling;
    private boolean cancelled;

    Dialer(Routes routes, Login login, EventLoop loop, Consumer<Wire> onEnd) {
        this.routes = routes;
        this.login = login;
        this.loop = loop;
        this.onEnd = onEnd;
    }

    /** Whether the broker has given a verdict that another try would only repeat. */
    static boolean isFinal(JMSException failure) {
        return failure instanceof JMSSecurityException || failure instanceof InvalidClientIDException;
    }

    /** Tries each broker once, in order. */
    Wire dial(@Nullable String clientId) throws JMSException {
        Set<String> causes = new LinkedHashSet<>();
        Exception last = null;
        for (Routes.Candidate candidate : routes.candidates()) {
            try {
                for (Transport.Route route : candidate.resolve()) {
                    try {
                        return open(route, clientId);
                    } catch (JMSException e) {
                        if (isFinal(e)) {
                            throw e;
                        }
                        causes.add(route + ": " + e.getMessage());
                        last = e;
                    }
                }
            } catch (IOException e) {
                causes.add((e instanceof UnknownHostException ? "unknown host " : "") + Failures.describe(e));
                last = e;
            }
        }
        JMSException failure = new JMSException("Cannot connect to " + routes.url() + ": " + String.join("; ", causes));
        throw last == null ? failure : Failures.because(failure, last);
    }

    private Wire open(Transport.Route route, @Nullable String clientId) throws JMSException, IOException {
        Options options = routes.url().options();
        Deadline deadline = Deadline.of(options, Option.CONNECT_TIMEOUT);
        Wire wire = begin();
        try {
            route.open(loop, wire.inbound);
            new Handshake(wire, routes.url(), login, deadline).run();
            Map<String, @Nullable Object> arguments = new HashMap<>();
            arguments.put("token", token);
            arguments.put(
                    "resume-window", options.flag(Option.FAILOVER) ? options.number(Option.RECONNECT_TIMEOUT) : 0);
            if (clientId != null) {
                arguments.put("client-id", clientId);
            }
            wire.attached(
                    wire.control().call("attach", arguments).await(deadline).orThrow());
            return wire;
        } catch (JMSException | IOException | RuntimeException e) {
            wire.discard("the handshake failed");
            throw e;
        }
    }

    private synchronized Wire begin() throws IOException {
        if (cancelled) {
            throw new IOException("the connection was closed");
        }
        dialling = new Wire(loop, onEnd);
        return dialling;
    }

    /** Ends the latest wire, whatever its state, and refuses to open another. */
    void cancel() {
        Wire latest;
        synchronized (this) {
            cancelled = true;
            latest = dialling;
        }
        if (latest != null) {
            latest.discard("the connection was closed");
        }
    }
}
