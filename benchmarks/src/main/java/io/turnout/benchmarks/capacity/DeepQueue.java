package io.turnout.benchmarks.capacity;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/**
 * Fills one queue far beyond the heap, kills the broker, searches the queue and drains it. Message 0 has the lowest
 * priority, so it stays in the oldest part of the log until all the others have gone.
 */
final class DeepQueue implements Check {
    private static final String QUEUE = "deep";
    private static final int RESTART_SECONDS = 10;
    private static final int HIGHEST_PRIORITY = 9;
    private static final Duration SCAN_LIMIT = Duration.ofMinutes(10);
    private static final int SHRINK_SECONDS = 60;
    private static final long SHRUNK_BYTES = 80L << 20;

    private final int count;

    DeepQueue(int count) {
        this.count = count;
    }

    @Override
    public String describe() {
        return String.format(Locale.ROOT, "%,d persistent messages of 1 KiB in one queue", count);
    }

    @Override
    public List<String> brokerFlags() {
        return List.of("-Xmx256m");
    }

    @Override
    public void run(BrokerProcess broker, Report report) throws Exception {
        try (Connection connection = broker.connect()) {
            fill(connection.createSession(), report);
        }
        broker.kill();
        long killed = System.nanoTime();
        broker.start();
        try (Connection connection = broker.connect()) {
            Session session = connection.createSession();
            Queue queue = session.createQueue(QUEUE);
            long sent = System.nanoTime();
            overtake(session, queue);
            double seconds = Report.secondsSince(killed);
            report.bound(
                    seconds <= RESTART_SECONDS, "serving %.1f s after kill -9 (at most %d)", seconds, RESTART_SECONDS);
            report.bound(true, "a last message of high priority came first, in %.2f s", Report.secondsSince(sent));
            report.figure(
                    "full: %.0f MiB of heap, %,.0f MiB of disk",
                    broker.heap().mebibytes(), Report.mebibytes(broker.diskBytes()));
            selectLast(session, queue, report);
            drain(session, queue, report);
            awaitSpace(broker, report);
            try (MessageConsumer consumer = session.createConsumer(queue)) {
                Numbered.expect(consumer, 0);
                Numbered.expectNoMore(consumer);
            }
            report.bound(true, "every message arrived once, in order");
        }
    }

    private void fill(Session session, Report report) throws Exception {
        Queue queue = session.createQueue(QUEUE);
        Pipeline pipeline = new Pipeline(session);
        Pace pace = new Pace(count);
        for (int number = 0; number < count; number++) {
            pipeline.producer().setPriority(number == 0 ? 0 : Message.DEFAULT_PRIORITY);
            pipeline.send(queue, Numbered.message(session, number));
            pace.step();
        }
        pipeline.awaitConfirms();
        pace.judge("filling", report);
    }

    private void overtake(Session session, Queue queue) throws JMSException {
        try (MessageProducer producer = session.createProducer(queue)) {
            producer.setPriority(HIGHEST_PRIORITY);
            producer.send(Numbered.message(session, count));
        }
        try (MessageConsumer consumer = session.createConsumer(queue)) {
            Numbered.expect(consumer, count);
        }
    }

    private void selectLast(Session session, Queue queue, Report report) throws JMSException {
        long start = System.nanoTime();
        try (MessageConsumer consumer = session.createConsumer(queue, Numbered.PROPERTY + " = " + (count - 1))) {
            Numbered.expect(consumer, count - 1, SCAN_LIMIT);
            report.bound(true, "a selector found the last message in %.1f s", Report.secondsSince(start));
        }
    }

    private void drain(Session session, Queue queue, Report report) throws JMSException {
        Pace pace = new Pace(count - 2);
        try (MessageConsumer consumer = session.createConsumer(queue)) {
            for (int number = 1; number < count - 1; number++) {
                Numbered.expect(consumer, number);
                pace.step();
            }
        }
        pace.judge("draining", report);
    }

    private static void awaitSpace(BrokerProcess broker, Report report) throws IOException, InterruptedException {
        long start = System.nanoTime();
        long bytes = broker.diskBytes();
        while (bytes > SHRUNK_BYTES && Report.secondsSince(start) < SHRINK_SECONDS) {
            TimeUnit.SECONDS.sleep(1);
            bytes = broker.diskBytes();
        }
        report.bound(
                bytes <= SHRUNK_BYTES,
                "with the oldest message left: %,.0f MiB of disk after %.0f s (at most %.0f within %d)",
                Report.mebibytes(bytes),
                Report.secondsSince(start),
                Report.mebibytes(SHRUNK_BYTES),
                SHRINK_SECONDS);
    }
}
