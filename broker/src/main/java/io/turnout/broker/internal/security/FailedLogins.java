package io.turnout.broker.internal.security;

import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.transport.Peer;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts each address's failed logins for a minute from its first. */
final class FailedLogins {
    private static final long WINDOW_MILLIS = 60_000;

    private final int max;
    private final Timers timers;
    private final Map<String, Window> byHost = new RecentMap<>(10_000);

    FailedLogins(int max, Timers timers) {
        this.max = max;
        this.timers = timers;
    }

    /** The user is null if there is no such user, so that invented names take no room. */
    void add(Peer peer, @Nullable String user) {
        Window window = current(peer);
        if (window == null) {
            window = new Window(timers.now() + WINDOW_MILLIS);
            byHost.put(hostOf(peer), window);
        }
        window.failures++;
        if (user != null) {
            window.users.add(user);
        }
    }

    boolean isThrottled(Peer peer) {
        Window window = current(peer);
        return window != null && window.failures >= max;
    }

    boolean hasFailedAs(Peer peer, String user) {
        Window window = current(peer);
        return window != null && window.users.contains(user);
    }

    private @Nullable Window current(Peer peer) {
        Window window = byHost.get(hostOf(peer));
        return window == null || window.endMillis <= timers.now() ? null : window;
    }

    private static String hostOf(Peer peer) {
        int port = peer.address().lastIndexOf(':');
        return port < 0 ? peer.address() : peer.address().substring(0, port);
    }

    private static final class Window {
        final long endMillis;
        final Set<String> users = new HashSet<>();
        long failures;

        Window(long endMillis) {
            this.endMillis = endMillis;
        }
    }
}
