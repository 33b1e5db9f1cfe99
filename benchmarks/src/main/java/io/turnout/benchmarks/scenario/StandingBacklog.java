package io.turnout.benchmarks.scenario;

import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Payload;
import io.turnout.benchmarks.load.Workload;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;

/** One thread adds a hundred messages at the tail of a backlog and takes a hundred from its head, so its depth holds. */
record StandingBacklog(int depth) implements Workload {
    private static final int BATCH = 100;

    @Override
    public void prepare(Load load) throws JMSException {
        Sender sender = Sender.toQueue(load.session(), Payload.SMALL, DeliveryMode.NON_PERSISTENT);
        send(load, sender, depth);
        Session session = load.session();
        MessageConsumer consumer = session.createConsumer(Sender.queue(session));
        byte[] buffer = Payload.SMALL.newBuffer();
        load.repeat(() -> {
            send(load, sender, BATCH);
            for (int i = 0; i < BATCH; i++) {
                Payload.SMALL.read((BytesMessage) consumer.receive(), buffer);
                load.received(1);
            }
        });
        load.finishWith(() -> load.count(consumer, Payload.SMALL));
    }

    private static void send(Load load, Sender sender, int messages) throws JMSException {
        for (int i = 0; i < messages; i++) {
            sender.send();
            load.expect(1);
        }
    }
}
