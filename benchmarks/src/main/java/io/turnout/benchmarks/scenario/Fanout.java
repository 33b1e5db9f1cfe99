package io.turnout.benchmarks.scenario;

import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Payload;
import io.turnout.benchmarks.load.Workload;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** Every subscriber, on a connection of its own, gets every message. Deliveries are counted. */
record Fanout(int subscribers) implements Workload {
    @Override
    public void prepare(Load load) throws JMSException {
        for (int i = 0; i < subscribers; i++) {
            Session session = load.session();
            load.count(session.createConsumer(Sender.topic(session)), Payload.SMALL);
        }
        Sender sender = Sender.toTopic(load.session(), Payload.SMALL, DeliveryMode.NON_PERSISTENT);
        load.repeat(() -> {
            sender.send();
            load.expect(subscribers);
        });
    }
}
