package io.turnout.jms.internal.context;

import io.turnout.jms.internal.classic.TurnoutSession;
import io.turnout.jms.internal.classic.TurnoutXAConnection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XASession;
import javax.transaction.xa.XAResource;

/** A context whose session takes part in distributed transactions. */
public final class TurnoutXAContext extends TurnoutContext implements XAJMSContext {
    private final TurnoutXAConnection xaConnection;

    public TurnoutXAContext(TurnoutXAConnection connection) {
        super(connection, SESSION_TRANSACTED);
        this.xaConnection = connection;
    }

    @Override
    TurnoutSession openSession() throws JMSException {
        return xaConnection.createXASession();
    }

    @Override
    public JMSContext getContext() {
        return this;
    }

    @Override
    public XAResource getXAResource() {
        return Unchecked.get(() -> ((XASession) session()).getXAResource());
    }
}
