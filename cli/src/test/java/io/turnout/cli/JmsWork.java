package io.turnout.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.oneOf;

import io.turnout.cli.Flow.Outcome;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XASession;
import java.util.List;
import java.util.UUID;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Units of work on a session that fails over. Each ends as the session's mode demands, and says how it went. */
public final class JmsWork {
    private static final int MOST_RECEIVED = 8;

    private final Session session;

    /** Its parts are made of one text. */
    public record TextXid(String text) implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return text.getBytes(UTF_8);
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {1};
        }
    }

    private interface Work {
        void run() throws JMSException;
    }

    private interface Completion {
        void run() throws XAException;
    }

    JmsWork(Session session) {
        this.session = session;
    }

    Flow.Sender sender(Destination destination) throws JMSException {
        MessageProducer producer = session.createProducer(destination);
        return bodies -> perform(() -> {
            for (String body : bodies) {
                producer.send(session.createTextMessage(body));
            }
        });
    }

    Flow.Receiver receiver(MessageConsumer consumer) throws JMSException {
        if (session.getTransacted()) {
            return bodies -> perform(() -> receive(consumer, bodies));
        }
        return bodies -> acknowledge(receive(consumer, bodies));
    }

    private static Message receive(MessageConsumer consumer, List<String> bodies) throws JMSException {
        Message last = null;
        while (bodies.size() < MOST_RECEIVED) {
            Message message = consumer.receive(50);
            if (message == null) {
                break;
            }
            bodies.add(message.getBody(String.class));
            last = message;
        }
        return last;
    }

    private static Outcome acknowledge(Message last) {
        try {
            if (last != null) {
                last.acknowledge();
            }
            return Outcome.CONFIRMED;
        } catch (IllegalStateException e) {
            return Outcome.UNDONE;
        } catch (JMSException e) {
            assertThat(e.toString(), e.getErrorCode(), is("in-doubt"));
            return Outcome.UNKNOWN;
        }
    }

    private Outcome perform(Work work) throws JMSException, XAException {
        if (session instanceof XASession xa) {
            return inBranch(xa.getXAResource(), work);
        }
        work.run();
        try {
            if (session.getTransacted()) {
                session.commit();
            }
            return Outcome.CONFIRMED;
        } catch (TransactionRolledBackException e) {
            return Outcome.UNDONE;
        }
    }

    /** Does what a transaction manager does, so the outcome is never unknown. */
    private static Outcome inBranch(XAResource resource, Work work) throws JMSException, XAException {
        Xid xid = new TextXid(UUID.randomUUID().toString());
        try {
            resource.start(xid, XAResource.TMNOFLAGS);
            work.run();
            resource.end(xid, XAResource.TMSUCCESS);
            if (resource.prepare(xid) == XAResource.XA_RDONLY) {
                return Outcome.CONFIRMED;
            }
        } catch (XAException e) {
            assertThat(
                    e.toString(),
                    e.errorCode,
                    oneOf(XAException.XAER_RMFAIL, XAException.XA_RBCOMMFAIL, XAException.XAER_NOTA));
            insistOn(() -> resource.rollback(xid));
            return Outcome.UNDONE;
        }
        insistOn(() -> resource.commit(xid, false));
        return Outcome.CONFIRMED;
    }

    private static void insistOn(Completion completion) throws XAException {
        while (true) {
            try {
                completion.run();
                return;
            } catch (XAException e) {
                if (e.errorCode == XAException.XAER_NOTA) {
                    return;
                } else if (e.errorCode != XAException.XAER_RMFAIL) {
                    throw e;
                }
            }
        }
    }
}
