package io.turnout.benchmarks.scenario;

import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Payload;
import io.turnout.benchmarks.load.Workload;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.BitSet;
import java.util.concurrent.Semaphore;

/**
 * Keeps a backlog before a message-driven bean, and counts what the bean sends on. Both ends commit in batches, to leave
 * the machine to the bean.
 */
final class BeanRelay implements Workload {
    private static final Payload PAYLOAD = Payload.KIBIBYTE;
    private static final int BATCH = 100;
    private static final int BACKLOG = 5000;

    private final boolean writesRows;
    private final Semaphore room = new Semaphore(BACKLOG);
    private final BitSet arrived = new BitSet();
    private int sent;
    private int received;

    BeanRelay(boolean writesRows) {
        this.writesRows = writesRows;
    }

    @Override
    public void prepare(Load load) throws JMSException {
        count(load, load.connect().createSession(Session.SESSION_TRANSACTED));
        feed(load, load.connect().createSession(Session.SESSION_TRANSACTED));
    }

    private void feed(Load load, Session session) throws JMSException {
        MessageProducer producer = session.createProducer(session.createQueue("bench.input"));
        load.repeat(() -> {
            room.acquire(BATCH);
            for (int i = 0; i < BATCH; i++) {
                Message message = PAYLOAD.newMessage(session);
                message.setIntProperty("number", sent++);
                message.setBooleanProperty("writesRow", writesRows);
                producer.send(message);
            }
            session.commit();
            load.expect(BATCH);
        });
    }

    private void count(Load load, Session session) throws JMSException {
        byte[] buffer = PAYLOAD.newBuffer();
        load.listen(session.createConsumer(session.createQueue("bench.output")), message -> {
            PAYLOAD.read((BytesMessage) message, buffer);
            int number = message.getIntProperty("number");
            if (arrived.get(number)) {
                throw new JMSException("message " + number + " arrived twice");
            }
            arrived.set(number);
            if (++received % BATCH == 0) {
                session.commit();
                load.received(BATCH);
                room.release(BATCH);
            }
        });
    }
}
