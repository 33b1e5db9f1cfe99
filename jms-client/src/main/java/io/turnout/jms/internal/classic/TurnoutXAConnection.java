package io.turnout.jms.internal.classic;

import io.turnout.jms.internal.session.AckMode;
import io.turnout.jms.internal.wire.Link;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicSession;

/** A connection that also makes XA sessions. */
public final class TurnoutXAConnection extends TurnoutConnection
        implements XAConnection, XAQueueConnection, XATopicConnection {

    public TurnoutXAConnection(Link link, Domain domain) {
        super(link, domain);
    }

    private TurnoutXASession openXA(Domain sessionDomain) throws JMSException {
        TurnoutXASession session = new TurnoutXASession(this, openOnBroker(AckMode.XA), sessionDomain);
        sessions.add(session);
        return session;
    }

    @Override
    public TurnoutXASession createXASession() throws JMSException {
        return openXA(Domain.ANY);
    }

    @Override
    public XAQueueSession createXAQueueSession() throws JMSException {
        return openXA(Domain.QUEUE);
    }

    @Override
    public XATopicSession createXATopicSession() throws JMSException {
        return openXA(Domain.TOPIC);
    }
}
