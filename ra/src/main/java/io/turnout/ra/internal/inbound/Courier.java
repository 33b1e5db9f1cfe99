package io.turnout.ra.internal.inbound;

import io.turnout.ra.internal.connection.SharedConnection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import jakarta.resource.ResourceException;
import org.jspecify.annotations.Nullable;

/** One session of a bean. It takes each message to the bean, and settles it as the bean's transaction says. */
final class Courier implements MessageListener {
    private final Bean bean;
    private final XAConnection connection;
    private final Session session;
    private final MessageConsumer consumer;
    private final @Nullable Enlistment enlistment;
    private volatile boolean delivering;

    private Courier(
            Bean bean,
            XAConnection connection,
            Session session,
            MessageConsumer consumer,
            @Nullable Enlistment enlistment) {
        this.bean = bean;
        this.connection = connection;
        this.session = session;
        this.consumer = consumer;
        this.enlistment = enlistment;
    }

    static Courier open(Bean bean, Intake intake, XAConnection connection, SharedConnection shared)
            throws JMSException {
        Session session;
        Enlistment enlistment = null;
        if (intake.localTransactions()) {
            session = connection.createSession(Session.SESSION_TRANSACTED);
        } else if (bean.isTransacted()) {
            XASession xa = connection.createXASession();
            session = xa;
            enlistment = new Enlistment(shared, xa.getXAResource());
        } else {
            session = connection.createSession(intake.acknowledgeMode());
        }
        try {
            return new Courier(bean, connection, session, intake.consumerOn(session), enlistment);
        } catch (JMSException e) {
            SharedConnection.closeOrLog(session);
            throw e;
        }
    }

    void listen() throws JMSException {
        consumer.setMessageListener(this);
    }

    /** A consumer that the broker has ended refuses a listener. */
    boolean isWell() {
        try {
            listen();
            return SharedConnection.isAlive(connection);
        } catch (JMSException ended) {
            return false;
        }
    }

    void stopListening() {
        try {
            consumer.setMessageListener(null);
        } catch (JMSException ended) {
            // Then it delivers nothing more anyway.
        }
    }

    boolean closeIfIdle() {
        if (delivering) {
            return false;
        }
        close();
        return true;
    }

    /** Waits for the running delivery. */
    void close() {
        SharedConnection.closeOrLog(session);
    }

    /** The client delivers again whatever this throws on, unless it was in a branch, whose outcome then decides. */
    @Override
    public void onMessage(Message message) {
        Delivery delivery = new Delivery(message, enlistment);
        delivering = true;
        try {
            if (enlistment == null && session.getTransacted()) {
                deliverLocally(delivery);
            } else {
                bean.deliver(delivery);
            }
        } catch (JMSException | ResourceException e) {
            throw new JMSRuntimeException("A delivery to " + bean + " failed: " + e.getMessage(), null, e);
        } finally {
            delivering = false;
        }
    }

    private void deliverLocally(Delivery delivery) throws JMSException, ResourceException {
        boolean consumed = false;
        try {
            consumed = bean.deliverAndAwaitCommit(delivery);
        } finally {
            if (consumed) {
                session.commit();
            } else {
                session.rollback();
            }
        }
    }
}
