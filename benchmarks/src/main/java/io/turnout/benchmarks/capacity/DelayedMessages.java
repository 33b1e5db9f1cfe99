package io.turnout.benchmarks.capacity;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import java.util.Random;

/** Has all its persistent messages waiting at once, to fall due in an order unrelated to that of their sending. */
final class DelayedMessages implements Check {
    private static final String QUEUE = "delayed";
    private static final String DUE = "due";

    /** Messages must be sent at least so fast to be in before the first is due, and then fall due as fast. */
    private static final int PER_MILLISECOND = 20;

    private static final int GRACE_MILLIS = 5000;

    private final int count;
    private final int spanMillis;

    DelayedMessages(int count) {
        this.count = count;
        this.spanMillis = count / PER_MILLISECOND;
    }

    @Override
    public String describe() {
        return String.format(Locale.ROOT, "%,d delayed persistent messages of 1 KiB", count);
    }

    @Override
    public void run(BrokerProcess broker, Report report) throws Exception {
        try (Connection connection = broker.connect()) {
            long start = System.nanoTime();
            long firstDue = System.currentTimeMillis() + spanMillis + GRACE_MILLIS;
            send(connection.createSession(), firstDue);
            report.bound(
                    System.currentTimeMillis() < firstDue,
                    "sent in %.1f s, before the first was due",
                    Report.secondsSince(start));
            report.figure("all waiting: %.0f MiB of heap", broker.heap().mebibytes());
            receive(connection.createSession(), report);
        }
    }

    private void send(Session session, long firstDue) throws Exception {
        Queue queue = session.createQueue(QUEUE);
        Pipeline pipeline = new Pipeline(session);
        Random random = new Random(count);
        for (int number = 0; number < count; number++) {
            long due = firstDue + random.nextInt(spanMillis);
            Message message = Numbered.message(session, number);
            message.setLongProperty(DUE, due);
            pipeline.producer().setDeliveryDelay(Math.max(due - System.currentTimeMillis(), 0));
            pipeline.send(queue, message);
        }
        pipeline.awaitConfirms();
    }

    private void receive(Session session, Report report) throws JMSException {
        BitSet seen = new BitSet(count);
        long[] lateness = new long[count];
        try (MessageConsumer consumer = session.createConsumer(session.createQueue(QUEUE))) {
            for (int i = 0; i < count; i++) {
                Message message = consumer.receive(spanMillis + Numbered.PATIENCE.toMillis());
                seen.set(Numbered.numberOf(message));
                lateness[i] = System.currentTimeMillis() - message.getLongProperty(DUE);
            }
            Numbered.expectNoMore(consumer);
        }
        Arrays.sort(lateness);
        long early = Arrays.stream(lateness).filter(millis -> millis < 0).count();
        report.bound(seen.cardinality() == count, "%,d different messages arrived", seen.cardinality());
        report.bound(early == 0, "%,d came early", early);
        report.figure(
                "falling due over %.0f s, they were late by %,d ms in the median and %,d ms at worst",
                spanMillis / 1e3, lateness[count / 2], lateness[count - 1]);
    }
}
