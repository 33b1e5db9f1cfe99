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
import java.lang.System.Logger.Level;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens the wires of one JMS connection, all under the same resume token. */
final class Dialer {
    /** A forwarded connection is at hand, so a leader that does not greet this soon is not waited for. */
    private static final long LEADER_PATIENCE_MILLIS = 2000;

    /** It may log in through a follower on its own machine, and yet not at the leader. */
    private static final String GUEST = "guest";

    private final Routes routes;
    private final Login login;
    private final EventLoop loop;
    private final Consumer<Wire> onEnd;
    private final String token = UUID.randomUUID().toString();
    private @Nullable Wire dialling;
    private boolean cancelled;
    private volatile int firstCandidate;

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

    /** Tries each broker once, in order. In a cluster, the node that held the last wire comes last. */
    Wire dial(@Nullable String clientId) throws JMSException {
        Set<String> causes = new LinkedHashSet<>();
        Exception last = null;
        List<Routes.Candidate> candidates = routes.candidates();
        int first = firstCandidate;
        for (int tried = 0; tried < candidates.size(); tried++) {
            int index = (first + tried) % candidates.size();
            try {
                for (Transport.Route route : candidates.get(index).resolve()) {
                    try {
                        return open(route, index, clientId);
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

    private Wire open(Transport.Route route, int candidate, @Nullable String clientId)
            throws JMSException, IOException {
        Greeted reached = greet(route, connectDeadline());
        String leader = reached.greeting().leader();
        List<Transport.Route> ways = leader == null ? List.of() : waysTo(leader);
        if (leader != null && !ways.isEmpty()) {
            reached.wire().discard("the leader is elsewhere");
            Wire direct = openLeader(leader, ways, reached.greeting().cluster(), clientId);
            if (direct != null) {
                firstCandidate = candidate;
                return direct;
            }
            reached = greet(route, connectDeadline());
        }
        firstCandidate = reached.greeting().cluster() == null ? 0 : candidate + 1;
        return attach(reached.wire(), reached.deadline(), clientId);
    }

    private List<Transport.Route> waysTo(String leader) {
        try {
            return routes.toLeader(leader);
        } catch (IOException e) {
            shun(leader, e);
            return List.of();
        }
    }

    /** Null if it cannot be reached. */
    private @Nullable Wire openLeader(
            String leader, List<Transport.Route> ways, @Nullable String cluster, @Nullable String clientId)
            throws JMSException {
        Exception failure = new IOException("another broker answers there");
        for (Transport.Route way : ways) {
            try {
                Greeted reached = greet(way, Deadline.inMillis(LEADER_PATIENCE_MILLIS));
                // From here the address may be a stranger's, who must get no password and no message.
                if (Objects.equals(cluster, reached.greeting().cluster())) {
                    return attach(reached.wire(), connectDeadline(), clientId);
                }
                reached.wire().discard("it is of another cluster");
            } catch (JMSException e) {
                if (isFinal(e)
                        && !(e instanceof JMSSecurityException && login.user().equals(GUEST))) {
                    throw e;
                }
                failure = e;
            } catch (IOException e) {
                failure = e;
            }
        }
        shun(leader, failure);
        return null;
    }

    private void shun(String leader, Exception why) {
        routes.shun(leader);
        Log.CONNECTION
                .logger()
                .log(
                        Level.INFO,
                        () -> "Going through " + routes.url() + ", since the leader's address " + leader + " failed: "
                                + Failures.describe(why));
    }

    private Greeted greet(Transport.Route route, Deadline deadline) throws JMSException, IOException {
        Wire wire = begin();
        try {
            route.open(loop, wire.inbound);
            return new Greeted(wire, new Handshake(wire, routes.url(), login, deadline).awaitGreeting(), deadline);
        } catch (JMSException | IOException | RuntimeException e) {
            wire.discard("the handshake failed");
            throw e;
        }
    }

    private Wire attach(Wire wire, Deadline deadline, @Nullable String clientId) throws JMSException {
        Options options = routes.url().options();
        try {
            new Handshake(wire, routes.url(), login, deadline).logIn();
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
        } catch (JMSException | RuntimeException e) {
            wire.discard("the handshake failed");
            throw e;
        }
    }

    private Deadline connectDeadline() {
        return Deadline.of(routes.url().options(), Option.CONNECT_TIMEOUT);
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

    private record Greeted(Wire wire, Handshake.Greeting greeting, Deadline deadline) {}
}
