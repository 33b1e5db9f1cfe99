package io.turnout.ra.internal.connection;

import io.turnout.jms.TurnoutXAConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** A started connection, which the first caller to find it lost replaces. */
public final class SharedConnection {
    private static final Logger LOG = System.getLogger("io.turnout.ra");

    private final TurnoutXAConnectionFactory factory;
    private final Target target;
    private final Set<Runnable> watchers = new CopyOnWriteArraySet<>();
    private volatile @Nullable XAConnection current;
    private volatile @Nullable JMSException lastFailure;
    private volatile boolean closed;

    SharedConnection(TurnoutXAConnectionFactory factory, Target target) {
        this.factory = factory;
        this.target = target;
    }

    public Target target() {
        return target;
    }

    /** Tries each broker once if it must. Callers that waited for a failing try share its failure. */
    @SuppressWarnings("ReferenceEquality") // Each try has an exception of its own.
    public XAConnection get() throws JMSException {
        JMSException failureBefore = lastFailure;
        synchronized (this) {
            if (closed) {
                throw new IllegalStateException("The Turnout resource adapter has closed the connection");
            }
            XAConnection connection = current;
            if (connection != null && isAlive(connection)) {
                return connection;
            }
            JMSException failure = lastFailure;
            if (failure != null && failure != failureBefore) {
                throw failure;
            }
            try {
                return connect();
            } catch (JMSException e) {
                lastFailure = e;
                throw e;
            }
        }
    }

    private XAConnection connect() throws JMSException {
        XAConnection fresh = factory.createXAConnection(target.user(), target.password());
        current = fresh;
        fresh.setExceptionListener(trouble -> watchers.forEach(Runnable::run));
        fresh.start();
        return fresh;
    }

    public boolean isConnected() {
        XAConnection connection = current;
        return connection != null && isAlive(connection);
    }

    /** Asks the client, and not the broker. */
    public static boolean isAlive(Connection connection) {
        try {
            connection.start();
            return true;
        } catch (JMSException ended) {
            return false;
        }
    }

    /** Tells the watcher when the connection, or any consumer with a listener, has ended. */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    public void unwatch(Runnable watcher) {
        watchers.remove(watcher);
    }

    public XAResource recoveryResource() {
        return factory.createRecoveryResource(target.user(), target.password());
    }

    synchronized void close() {
        closed = true;
        XAConnection last = current;
        if (last != null) {
            closeOrLog(last);
        }
    }

    /** For a connection or session that is being given up anyway. */
    public static void closeOrLog(AutoCloseable closeable) {
        try {
            closeable.close();
        } catch (Exception e) {
            LOG.log(Level.WARNING, "Could not close cleanly", e);
        }
    }

    @Override
    public String toString() {
        return factory.toString();
    }
}
