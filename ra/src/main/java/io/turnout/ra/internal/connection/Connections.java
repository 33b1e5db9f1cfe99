package io.turnout.ra.internal.connection;

import io.turnout.jms.TurnoutXAConnectionFactory;
import jakarta.resource.spi.UnavailableException;
import java.util.HashMap;
import java.util.Map;
import javax.transaction.xa.XAResource;

/**
 * Keeps one connection for each {@link Target} in use. Sharing it lets a whole pool have one client ID, lets any session
 * read a temporary queue, and lets a bean's receipt and its sends be one XA branch.
 */
public final class Connections {
    /** Kept until the adapter stops, since an embedded broker lives as long as its factory. */
    private final Map<Target, TurnoutXAConnectionFactory> factories = new HashMap<>();

    private final Map<Target, SharedConnection> connections = new HashMap<>();
    private final Map<SharedConnection, Integer> users = new HashMap<>();
    private boolean closed;

    /** Does not connect yet. Each call needs a {@link #release}. */
    public synchronized SharedConnection acquire(Target target) throws UnavailableException {
        if (closed) {
            throw new UnavailableException("The Turnout resource adapter has stopped");
        }
        SharedConnection connection =
                connections.computeIfAbsent(target, wanted -> new SharedConnection(factoryOf(wanted), wanted));
        users.merge(connection, 1, Integer::sum);
        return connection;
    }

    /** Closes under the lock, so that a successor finds the client ID free. */
    public synchronized void release(SharedConnection connection) {
        if (users.remove(connection, 1)) {
            connections.remove(connection.target());
            connection.close();
        } else {
            users.computeIfPresent(connection, (same, count) -> count - 1);
        }
    }

    public synchronized XAResource recoveryResource(Target target) {
        return factoryOf(target).createRecoveryResource(target.user(), target.password());
    }

    private TurnoutXAConnectionFactory factoryOf(Target target) {
        return factories.computeIfAbsent(target.withoutLogin().forServer(), Target::newFactory);
    }

    public synchronized void close() {
        closed = true;
        connections.values().forEach(SharedConnection::close);
        connections.clear();
        users.clear();
        factories.values().forEach(TurnoutXAConnectionFactory::close);
        factories.clear();
    }
}
