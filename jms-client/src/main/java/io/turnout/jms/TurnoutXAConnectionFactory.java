package io.turnout.jms;

import io.turnout.jms.internal.classic.Domain;
import io.turnout.jms.internal.classic.TurnoutXAConnection;
import io.turnout.jms.internal.context.TurnoutXAContext;
import io.turnout.jms.internal.context.Unchecked;
import io.turnout.jms.internal.session.RecoveryResource;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueConnectionFactory;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicConnectionFactory;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * Also makes connections that take part in distributed transactions. It is a class apart because frameworks choose XA
 * by {@code instanceof}.
 */
public class TurnoutXAConnectionFactory extends TurnoutConnectionFactory
        implements XAConnectionFactory, XAQueueConnectionFactory, XATopicConnectionFactory {
    private static final long serialVersionUID = 1;

    /** A factory for {@code amqp://localhost:5672}. */
    public TurnoutXAConnectionFactory() {}

    /**
     * A factory for the brokers that the URL names.
     *
     * @throws IllegalArgumentException if the URL or one of its options is malformed or unknown
     */
    public TurnoutXAConnectionFactory(String url) {
        super(url);
    }

    @Override
    public XAConnection createXAConnection() throws JMSException {
        return createXAConnection(null, null);
    }

    @Override
    public XAConnection createXAConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return new TurnoutXAConnection(connect(user, password), Domain.ANY);
    }

    @Override
    public XAQueueConnection createXAQueueConnection() throws JMSException {
        return createXAQueueConnection(null, null);
    }

    @Override
    public XAQueueConnection createXAQueueConnection(@Nullable String user, @Nullable String password)
            throws JMSException {
        return new TurnoutXAConnection(connect(user, password), Domain.QUEUE);
    }

    @Override
    public XATopicConnection createXATopicConnection() throws JMSException {
        return createXATopicConnection(null, null);
    }

    @Override
    public XATopicConnection createXATopicConnection(@Nullable String user, @Nullable String password)
            throws JMSException {
        return new TurnoutXAConnection(connect(user, password), Domain.TOPIC);
    }

    /**
     * A resource for a transaction manager's recovery. It connects for each call, so it can be made while the broker is
     * down, fails at once with {@code XAER_RMFAIL} until the broker is back, and needs no closing.
     */
    public XAResource createRecoveryResource() {
        return createRecoveryResource(null, null);
    }

    /** As {@link #createRecoveryResource()}, with this login. */
    public XAResource createRecoveryResource(@Nullable String user, @Nullable String password) {
        return new RecoveryResource(() -> connectWithoutClientId(user, password));
    }

    @Override
    public XAJMSContext createXAContext() {
        return createXAContext(null, null);
    }

    @Override
    public XAJMSContext createXAContext(@Nullable String user, @Nullable String password) {
        return Unchecked.get(() -> new TurnoutXAContext(new TurnoutXAConnection(connect(user, password), Domain.ANY)));
    }
}
