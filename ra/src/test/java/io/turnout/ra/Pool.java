package io.turnout.ra;

import jakarta.jms.ConnectionFactory;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEvent;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.security.auth.Subject;

/** A pool that shares one connection within a transaction, and otherwise takes it back when its handle closes. */
@SuppressWarnings("serial")
final class Pool implements ConnectionManager, ConnectionEventListener {
    final TurnoutManagedConnectionFactory source;
    final ConnectionFactory factory;
    final Set<ManagedConnection> idle = ConcurrentHashMap.newKeySet();
    final AtomicInteger made = new AtomicInteger();
    volatile Subject subject;
    private final Map<Transaction, ManagedConnection> enlisted = new ConcurrentHashMap<>();

    Pool(TurnoutManagedConnectionFactory source) throws ResourceException {
        this.source = source;
        this.factory = (ConnectionFactory) source.createConnectionFactory(this);
    }

    @Override
    public Object allocateConnection(ManagedConnectionFactory unused, ConnectionRequestInfo request)
            throws ResourceException {
        try {
            Transaction transaction = Server.TRANSACTIONS.getTransaction();
            ManagedConnection connection = transaction == null ? null : enlisted.get(transaction);
            if (connection == null) {
                connection = take(request);
                if (transaction != null) {
                    enlist(transaction, connection);
                }
            }
            return connection.getConnection(subject, request);
        } catch (SystemException | RollbackException e) {
            throw new ResourceException(e);
        }
    }

    synchronized ManagedConnection take(ConnectionRequestInfo request) throws ResourceException {
        ManagedConnection connection = source.matchManagedConnections(idle, subject, request);
        if (connection != null) {
            idle.remove(connection);
            return connection;
        }
        connection = source.createManagedConnection(subject, request);
        connection.addConnectionEventListener(this);
        made.incrementAndGet();
        return connection;
    }

    private void enlist(Transaction transaction, ManagedConnection connection)
            throws SystemException, RollbackException, ResourceException {
        transaction.enlistResource(connection.getXAResource());
        enlisted.put(transaction, connection);
        transaction.registerSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                putBack(enlisted.remove(transaction));
            }
        });
    }

    private void putBack(ManagedConnection connection) {
        try {
            connection.cleanup();
        } catch (ResourceException e) {
            throw new AssertionError(e);
        }
        idle.add(connection);
    }

    @Override
    public void connectionClosed(ConnectionEvent event) {
        ManagedConnection connection = (ManagedConnection) event.getSource();
        if (!enlisted.containsValue(connection)) {
            putBack(connection);
        }
    }

    @Override
    public void connectionErrorOccurred(ConnectionEvent event) {
        throw new AssertionError("The adapter reports no connection errors", event.getException());
    }

    @Override
    public void localTransactionStarted(ConnectionEvent event) {}

    @Override
    public void localTransactionCommitted(ConnectionEvent event) {}

    @Override
    public void localTransactionRolledback(ConnectionEvent event) {}
}
