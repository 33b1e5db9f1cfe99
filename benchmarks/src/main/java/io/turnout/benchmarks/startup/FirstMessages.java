package io.turnout.benchmarks.startup;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The measured JVM. It does what a suite of unit tests would: a new broker and one message, again and again. */
public final class FirstMessages {
    static final int WARM_TESTS = 20;

    /** The instant of the first message, and each test's nanoseconds. */
    static final Pattern REPORT = Pattern.compile("First message at (\\S+), tests took ([\\d ]+) ns");

    private static final long PATIENCE_MILLIS = 10_000;

    private FirstMessages() {}

    public static void main(String[] args) throws Exception {
        Instant main = Instant.now();
        EmbeddedProvider provider = EmbeddedProvider.valueOf(args[0]);
        Instant first = test(provider);
        StringJoiner nanos = new StringJoiner(" ");
        nanos.add(Long.toString(Duration.between(main, first).toNanos()));
        for (int i = 0; i < WARM_TESTS; i++) {
            Instant start = Instant.now();
            nanos.add(Long.toString(Duration.between(start, test(provider)).toNanos()));
        }
        System.out.println("First message at " + first + ", tests took " + nanos + " ns");
    }

    /** Returns when the message came, by the wall clock, which is the one that the launching JVM shares. */
    private static Instant test(EmbeddedProvider provider) throws Exception {
        ConnectionFactory factory = provider.newFactory();
        try (Connection connection = factory.createConnection()) {
            connection.start();
            Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
            Queue queue = session.createQueue("orders");
            session.createProducer(queue).send(session.createTextMessage("hello"));
            Message received = session.createConsumer(queue).receive(PATIENCE_MILLIS);
            if (received == null || !"hello".equals(received.getBody(String.class))) {
                throw new IllegalStateException("Sent 'hello' and received " + received);
            }
            return Instant.now();
        } finally {
            if (factory instanceof AutoCloseable holder) {
                holder.close();
            }
        }
    }
}
