package io.turnout.benchmarks.scenario;

import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Payload;
import io.turnout.benchmarks.load.Workload;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.SplittableRandom;

/** A new consumer picks one waiting message at random by its correlation ID. Another takes its place at the tail. */
record DeepSelector(int depth) implements Workload {
    @Override
    public void prepare(Load load) throws JMSException {
        Sender sender = Sender.toQueue(load.session(), Payload.SMALL, DeliveryMode.NON_PERSISTENT);
        for (int i = 0; i < depth; i++) {
            send(load, sender, "request-" + i);
        }
        Session session = load.session();
        SplittableRandom random = new SplittableRandom(depth);
        load.repeat(() -> {
            String id = "request-" + random.nextInt(depth);
            try (MessageConsumer consumer =
                    session.createConsumer(Sender.queue(session), "JMSCorrelationID = '" + id + "'")) {
                Message picked = consumer.receive();
                if (picked == null || !id.equals(picked.getJMSCorrelationID())) {
                    throw new JMSException("asked for " + id + " and received " + picked);
                }
            }
            load.received(1);
            send(load, sender, id);
        });
        load.finishByDraining(Sender.QUEUE, Payload.SMALL);
    }

    private static void send(Load load, Sender sender, String id) throws JMSException {
        Message message = sender.newMessage();
        message.setJMSCorrelationID(id);
        sender.producer().send(message);
        load.expect(1);
    }
}
