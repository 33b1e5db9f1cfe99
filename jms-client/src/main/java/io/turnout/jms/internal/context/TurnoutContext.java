package io.turnout.jms.internal.context;

import io.turnout.jms.internal.classic.TurnoutSession;
import io.turnout.jms.internal.session.AckMode;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.ExceptionListener;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A session and a share in a connection, which closes with the last context that uses it. */
public class TurnoutContext extends ContextFactories {
    private final Connection connection;
    private final AtomicInteger contexts;
    private final int sessionMode;

    /** Made on first use, so that a client ID can be set before. */
    private @Nullable TurnoutSession session;

    private volatile boolean autoStart = true;
    private volatile boolean closed;

    public TurnoutContext(Connection connection, int sessionMode) {
        this(connection, new AtomicInteger(), sessionMode);
    }

    private TurnoutContext(Connection connection, AtomicInteger contexts, int sessionMode) {
        this.connection = connection;
        this.contexts = contexts;
        this.sessionMode = sessionMode;
        contexts.incrementAndGet();
    }

    public static void checkSessionMode(int sessionMode) {
        Unchecked.run(() -> AckMode.of(sessionMode));
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateRuntimeException("The context is closed");
        }
    }

    private Connection connection() {
        checkOpen();
        return connection;
    }

    TurnoutSession openSession() throws JMSException {
        return (TurnoutSession) connection.createSession(sessionMode);
    }

    @Override
    final synchronized TurnoutSession session() throws JMSException {
        checkOpen();
        if (session == null) {
            session = openSession();
        }
        return session;
    }

    private synchronized @Nullable TurnoutSession sessionIfOpened() {
        return session;
    }

    @Override
    final void consumerCreated() throws JMSException {
        if (autoStart) {
            connection.start();
        }
    }

    @Override
    public JMSContext createContext(int mode) {
        checkSessionMode(mode);
        return new TurnoutContext(connection(), contexts, mode);
    }

    @Override
    public @Nullable String getClientID() {
        return Unchecked.getNullable(() -> connection().getClientID());
    }

    @Override
    public void setClientID(@Nullable String clientId) {
        Unchecked.run(() -> connection().setClientID(clientId));
    }

    @Override
    public ConnectionMetaData getMetaData() {
        return Unchecked.get(() -> connection().getMetaData());
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() {
        return Unchecked.getNullable(() -> connection().getExceptionListener());
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) {
        Unchecked.run(() -> connection().setExceptionListener(listener));
    }

    @Override
    public void start() {
        Unchecked.run(() -> connection().start());
    }

    @Override
    public void stop() {
        Unchecked.run(() -> connection().stop());
    }

    @Override
    public void setAutoStart(boolean autoStart) {
        checkOpen();
        this.autoStart = autoStart;
    }

    @Override
    public boolean getAutoStart() {
        checkOpen();
        return autoStart;
    }

    @Override
    public boolean getTransacted() {
        return getSessionMode() == SESSION_TRANSACTED;
    }

    @Override
    public int getSessionMode() {
        checkOpen();
        return sessionMode;
    }

    @Override
    public void commit() {
        Unchecked.run(() -> session().commit());
    }

    @Override
    public void rollback() {
        Unchecked.run(() -> session().rollback());
    }

    @Override
    public void recover() {
        Unchecked.run(() -> session().recover());
    }

    @Override
    public void acknowledge() {
        Unchecked.run(() -> session().acknowledge());
    }

    @Override
    public void unsubscribe(String name) {
        Unchecked.run(() -> session().unsubscribe(name));
    }

    @Override
    public void close() {
        TurnoutSession opened = sessionIfOpened();
        if (opened != null) {
            Unchecked.run(opened::close);
        }
        if (markClosed() && contexts.decrementAndGet() == 0) {
            Unchecked.run(connection::close);
        }
    }

    private synchronized boolean markClosed() {
        boolean first = !closed;
        closed = true;
        return first;
    }
}
