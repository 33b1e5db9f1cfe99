package io.turnout.ra.internal.connection;

import io.turnout.jms.TurnoutXAConnectionFactory;
import jakarta.resource.spi.UnavailableException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    private final Set<Target> closing = new HashSet<>();
    private boolean closed;

    /** Does not connect yet. Each call needs a {@link #release}. */
    public synchronized SharedConnection acquire(Target target) throws UnavailableException {
        awaitPredecessor(target);
        if (closed) {
            throw new UnavailableException("The Turnout resource adapter has stopped");
        }
        SharedConnection connection =
                connections.computeIfAbsent(target, wanted -> new SharedConnection(factoryOf(wanted), wanted));
        users.merge(connection, 1, Integer::sum);
        return connection;
    }

    /** So that a successor finds the client ID free. */
    private void awaitPredecessor(Target target) throws UnavailableException {
        try {
            while (closing.contains(target)) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("Interrupted while an earlier connection was closing", e);
        }
    }

    /** Closes outside the lock, since a silent broker makes that slow. */
    public void release(SharedConnection connection) {
        synchronized (this) {
            if (!users.remove(connection, 1)) {
                users.computeIfPresent(connection, (same, count) -> count - 1);
                return;
            }
            connections.remove(connection.target());
            closing.add(connection.target());
        }
        try {
            connection.close();
        } finally {
            synchronized (this) {
                closing.remove(connection.target());
                notifyAll();
            }
        }
    }

    public synchronized XAResource recoveryResource(Target target) {
        return factoryOf(target).createRecoveryResource(target.user(), target.password());
    }

    private TurnoutXAConnectionFactory factoryOf(Target target) {
        return factories.computeIfAbsent(target.withoutLogin().forServer(), Target::newFactory);
    }

    public void close() {
        List<SharedConnection> open;
        synchronized (this) {
            closed = true;
            open = List.copyOf(connections.values());
            connections.clear();
            users.clear();
        }
        open.forEach(SharedConnection::close);
        synchronized (this) {
            factories.values().forEach(TurnoutXAConnectionFactory::close);
            factories.clear();
        }
    }
}
