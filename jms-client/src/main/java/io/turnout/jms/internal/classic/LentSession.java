package io.turnout.jms.internal.classic;

import io.turnout.jms.container.SessionLoan;
import io.turnout.jms.internal.destination.TurnoutDestination;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A borrower's view of a pooled session. Closing it ends all that was made through it, and returns the session. */
final class LentSession extends TurnoutSession {
    private final SessionLoan loan;
    private final TurnoutSession pooled;
    private final OwnTemporaries temporaries;
    private final AtomicBoolean returned = new AtomicBoolean();

    LentSession(SessionLoan loan, TurnoutSession pooled, Domain domain, OwnTemporaries temporaries) {
        super(pooled, domain);
        this.loan = loan;
        this.pooled = pooled;
        this.temporaries = temporaries;
    }

    static IllegalStateException forbidden(String what, String instead) {
        return new IllegalStateException(what + " is not allowed in a web or EJB container. " + instead);
    }

    static IllegalStateException forbiddenListener(String what) {
        return forbidden(what, "Use a message-driven bean");
    }

    @Override
    boolean isClosed() {
        return closed || pooled.closed;
    }

    synchronized void start() {
        if (!closed) {
            broker.inbox().start();
        }
    }

    @Override
    void checkMayListen() throws IllegalStateException {
        throw forbiddenListener("A MessageListener");
    }

    @Override
    public void checkMaySendAsync() throws IllegalStateException {
        throw forbidden("An asynchronous send", "Send without a CompletionListener");
    }

    @Override
    public boolean getTransacted() throws JMSException {
        checkOpen();
        return false;
    }

    @Override
    public int getAcknowledgeMode() throws JMSException {
        checkOpen();
        return AUTO_ACKNOWLEDGE;
    }

    @Override
    public void commit() throws JMSException {
        throw forbidden("commit", "Work commits with the container's transaction, or at once without one");
    }

    @Override
    public void rollback() throws JMSException {
        throw forbidden("rollback", "Roll back the container's transaction");
    }

    /** Nothing is left to recover but what belongs to the container's transaction. */
    @Override
    public void recover() throws JMSException {
        checkOpen();
    }

    @Override
    public TurnoutConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal)
            throws JMSException {
        if (noLocal && TurnoutDestination.of(destination).isTopic()) {
            throw forbidden("noLocal", "The pool's sessions share a connection, so use a selector");
        }
        return super.createConsumer(destination, selector, noLocal);
    }

    @Override
    public TemporaryQueue createTemporaryQueue() throws JMSException {
        return temporaries.keep(super.createTemporaryQueue());
    }

    @Override
    public TemporaryTopic createTemporaryTopic() throws JMSException {
        return temporaries.keep(super.createTemporaryTopic());
    }

    @Override
    public void close() {
        if (returned.compareAndSet(false, true)) {
            synchronized (this) {
                closed = true;
                broker.inbox().stop();
            }
            broker.inbox().closeFeeds();
            broker.sender().changeHands();
            loan.close();
        }
    }
}
