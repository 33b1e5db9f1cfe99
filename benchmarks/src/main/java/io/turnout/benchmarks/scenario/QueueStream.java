package io.turnout.benchmarks.scenario;

import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Payload;
import io.turnout.benchmarks.load.Workload;
import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** Producers, a connection each, send to one queue as fast as {@code send} returns. One listener empties it. */
record QueueStream(int producers, Payload payload, int deliveryMode) implements Workload {
    static void countQueue(Load load, Payload payload) throws JMSException {
        Session session = load.session();
        load.count(session.createConsumer(Sender.queue(session)), payload);
    }

    @Override
    public void prepare(Load load) throws JMSException {
        countQueue(load, payload);
        for (int i = 0; i < producers; i++) {
            Sender sender = Sender.toQueue(load.session(), payload, deliveryMode);
            load.repeat(() -> {
                sender.send();
                load.expect(1);
            });
        }
    }
}
