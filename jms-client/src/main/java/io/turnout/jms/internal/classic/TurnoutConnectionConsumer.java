package io.turnout.jms.internal.classic;

import io.turnout.jms.internal.session.Inbox;
import io.turnout.jms.internal.session.Source;
import io.turnout.jms.internal.session.Turn;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import org.jspecify.annotations.Nullable;

/** Reads a destination on a session of its own, and passes each message to a session of an application server's pool. */
final class TurnoutConnectionConsumer implements ConnectionConsumer {
    private final TurnoutSession own;
    private final ServerSessionPool pool;

    private TurnoutConnectionConsumer(TurnoutSession own, ServerSessionPool pool) {
        this.own = own;
        this.pool = pool;
    }

    static ConnectionConsumer open(TurnoutConnection connection, Source source, @Nullable ServerSessionPool pool)
            throws JMSException {
        if (pool == null) {
            throw new JMSException("A ConnectionConsumer needs a ServerSessionPool, but it is null");
        }
        TurnoutConnectionConsumer consumer = new TurnoutConnectionConsumer(connection.createSession(), pool);
        try {
            Inbox inbox = consumer.own.broker.inbox();
            inbox.listen(inbox.open(source), consumer::passOn);
            return consumer;
        } catch (JMSException e) {
            consumer.close();
            throw e;
        }
    }

    private Turn.Outcome passOn(Turn turn) throws JMSException {
        ServerSession server = pool.getServerSession();
        try {
            if (!(server.getSession() instanceof TurnoutSession target) || !target.connection.equals(own.connection)) {
                throw new JMSException("A ServerSession must hold a session of the ConnectionConsumer's connection");
            }
            target.broker.dispatcher().adopt(turn);
        } finally {
            // Running is the only way back to the pool.
            server.start();
        }
        return Turn.Outcome.PASSED_ON;
    }

    @Override
    public ServerSessionPool getServerSessionPool() throws JMSException {
        own.checkOpen();
        return pool;
    }

    @Override
    public void close() throws JMSException {
        own.close();
    }
}
