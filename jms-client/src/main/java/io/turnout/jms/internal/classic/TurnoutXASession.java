package io.turnout.jms.internal.classic;

import io.turnout.jms.internal.session.BrokerSession;
import jakarta.jms.JMSException;
import jakarta.jms.QueueSession;
import jakarta.jms.TopicSession;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XASession;
import jakarta.jms.XATopicSession;
import javax.transaction.xa.XAResource;

/** A session whose work belongs to its current XA branch. Outside a branch it acknowledges automatically. */
public final class TurnoutXASession extends TurnoutSession implements XASession, XAQueueSession, XATopicSession {
    TurnoutXASession(TurnoutConnection connection, BrokerSession broker, Domain domain) {
        super(connection, broker, domain);
    }

    @Override
    public XAResource getXAResource() {
        return broker.xaResource();
    }

    @Override
    public TurnoutSession getSession() throws JMSException {
        checkOpen();
        return this;
    }

    @Override
    public QueueSession getQueueSession() throws JMSException {
        return getSession();
    }

    @Override
    public TopicSession getTopicSession() throws JMSException {
        return getSession();
    }

    @Override
    public void commit() throws JMSException {
        checkOpen();
        throw new TransactionInProgressException("An XA session is committed by its transaction manager");
    }

    @Override
    public void rollback() throws JMSException {
        checkOpen();
        throw new TransactionInProgressException("An XA session is rolled back by its transaction manager");
    }
}
