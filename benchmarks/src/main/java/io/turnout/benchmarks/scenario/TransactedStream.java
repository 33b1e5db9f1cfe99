package io.turnout.benchmarks.scenario;

import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Payload;
import io.turnout.benchmarks.load.Workload;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** A producer and a listener both commit persistent messages in batches. Only committed messages count. */
final class TransactedStream implements Workload {
    private static final Payload PAYLOAD = Payload.KIBIBYTE;

    private final int batch;
    private int uncommitted;

    TransactedStream(int batch) {
        this.batch = batch;
    }

    @Override
    public void prepare(Load load) throws JMSException {
        Session receiving = transactedSession(load);
        byte[] buffer = PAYLOAD.newBuffer();
        load.listen(receiving.createConsumer(Sender.queue(receiving)), message -> {
            PAYLOAD.read((BytesMessage) message, buffer);
            if (++uncommitted == batch) {
                receiving.commit();
                uncommitted = 0;
                load.received(batch);
            }
        });
        Sender sender = Sender.toQueue(transactedSession(load), PAYLOAD, DeliveryMode.PERSISTENT);
        load.repeat(() -> {
            for (int i = 0; i < batch; i++) {
                sender.send();
            }
            sender.session().commit();
            load.expect(batch);
        });
    }

    private static Session transactedSession(Load load) throws JMSException {
        return load.connect().createSession(true, Session.SESSION_TRANSACTED);
    }
}
