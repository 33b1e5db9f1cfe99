package io.turnout.jms.internal.classic;

import io.turnout.jms.container.SessionLoan;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.ExceptionListener;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicSession;
import org.jspecify.annotations.Nullable;

/** A connection in a web or EJB container. It holds nothing of the pool's, except while its one session is open. */
public final class ContainerConnection implements QueueConnection, TopicConnection {
    /** The way to the pool. */
    public interface Lender {
        SessionLoan lend() throws JMSException;
    }

    private final Lender lender;
    private final OwnTemporaries temporaries = new OwnTemporaries();
    private @Nullable LentSession session;
    private boolean started;
    private boolean closed;

    public ContainerConnection(Lender lender) {
        this.lender = lender;
    }

    private synchronized void checkOpen() throws IllegalStateException {
        if (closed) {
            throw new IllegalStateException("The connection is closed");
        }
    }

    private synchronized LentSession open(Domain domain) throws JMSException {
        checkOpen();
        if (session != null && !session.isClosed()) {
            throw LentSession.forbidden("A second open session", "Close the first, or use another connection");
        }
        SessionLoan loan = lender.lend();
        TurnoutSession pooled = (TurnoutSession) loan.session();
        pooled.broker.inbox().stop();
        session = new LentSession(loan, pooled, domain, temporaries);
        if (started) {
            session.start();
        }
        return session;
    }

    @Override
    public Session createSession() throws JMSException {
        return open(Domain.ANY);
    }

    @Override
    public Session createSession(int ignoredMode) throws JMSException {
        return createSession();
    }

    @Override
    public Session createSession(boolean ignoredTransacted, int ignoredMode) throws JMSException {
        return createSession();
    }

    @Override
    public QueueSession createQueueSession(boolean ignoredTransacted, int ignoredMode) throws JMSException {
        return open(Domain.QUEUE);
    }

    @Override
    public TopicSession createTopicSession(boolean ignoredTransacted, int ignoredMode) throws JMSException {
        return open(Domain.TOPIC);
    }

    @Override
    public synchronized @Nullable String getClientID() throws JMSException {
        checkOpen();
        return session == null ? null : session.connection.link.clientId();
    }

    @Override
    public ConnectionMetaData getMetaData() throws JMSException {
        checkOpen();
        return new TurnoutMetaData();
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() throws JMSException {
        checkOpen();
        return null;
    }

    @Override
    public synchronized void start() throws JMSException {
        checkOpen();
        started = true;
        if (session != null) {
            session.start();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (session != null) {
            session.close();
        }
        temporaries.deleteAll();
    }

    @Override
    public void stop() throws JMSException {
        throw LentSession.forbidden("stop", "Close the consumer instead");
    }

    @Override
    public void setClientID(@Nullable String clientId) throws JMSException {
        throw LentSession.forbidden("setClientID", "Set the connection factory's clientId");
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) throws JMSException {
        throw LentSession.forbidden("An ExceptionListener", "The pool replaces a lost connection");
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Destination destination, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        throw LentSession.forbiddenListener("A ConnectionConsumer");
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Queue queue, @Nullable String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return createConnectionConsumer((Destination) queue, selector, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Topic topic, @Nullable String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return createConnectionConsumer((Destination) topic, selector, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        return createConnectionConsumer(topic, selector, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createDurableConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        return createConnectionConsumer(topic, selector, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedDurableConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        return createConnectionConsumer(topic, selector, pool, maxMessages);
    }
}
