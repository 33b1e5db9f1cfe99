package io.turnout.benchmarks.capacity;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Makes durable queues by sending each a persistent message, kills the broker, and receives from each. */
final class ManyQueues implements Check {
    private final int count;

    ManyQueues(int count) {
        this.count = count;
    }

    @Override
    public String describe() {
        return String.format(Locale.ROOT, "%,d durable queues", count);
    }

    @Override
    public void run(BrokerProcess broker, Report report) throws Exception {
        long start = System.nanoTime();
        sendToEach(broker);
        report.figure(
                "made, with a message each, in %.1f s: %.0f MiB of heap",
                Report.secondsSince(start), broker.heap().mebibytes());
        broker.kill();
        start = System.nanoTime();
        broker.start();
        report.figure("ready %.1f s after kill -9", Report.secondsSince(start));
        start = System.nanoTime();
        receiveFromEach(broker);
        report.bound(
                true,
                "each gave up its own message, in %.1f s: %.0f MiB of heap",
                Report.secondsSince(start),
                broker.heap().mebibytes());
    }

    private void sendToEach(BrokerProcess broker) throws Exception {
        try (Connection connection = broker.connect()) {
            Session session = connection.createSession();
            Pipeline pipeline = new Pipeline(session);
            for (int number = 0; number < count; number++) {
                pipeline.send(queue(session, number), Numbered.message(session, number));
            }
            pipeline.awaitConfirms();
        }
    }

    private void receiveFromEach(BrokerProcess broker) throws Exception {
        try (Connection connection = broker.connect()) {
            List<Session> sessions = new ArrayList<>();
            while (sessions.size() < Crew.SIZE) {
                sessions.add(connection.createSession());
            }
            Crew.run(count, (worker, number) -> {
                Session session = sessions.get(worker);
                try (MessageConsumer consumer = session.createConsumer(queue(session, number))) {
                    Numbered.expect(consumer, number);
                    Numbered.expectNoMore(consumer);
                }
            });
        }
    }

    private static Queue queue(Session session, int number) throws JMSException {
        return session.createQueue("orders." + number);
    }
}
