package io.turnout.cli;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.either;
import static org.hamcrest.Matchers.is;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CrashIT {
    private static final String QUEUE = "work";
    private static final int PRODUCERS_PER_ROUND = 4;
    private static final int ROUNDS = 3;
    private static final int SENDS_BEFORE_THE_KILL = 200;

    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path data;

    private final AtomicIntegerArray returnedSends = new AtomicIntegerArray(ROUNDS * PRODUCERS_PER_ROUND);

    @Test
    void everyPersistentMessageWhoseSendReturnedOutlivesAKillOnceAndInOrder() throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            killUnderLoad(round * PRODUCERS_PER_ROUND);
        }

        int[] found = new int[returnedSends.length()];
        try (JMSContext context = programs.serve(data).connect()) {
            JMSConsumer consumer = context.createConsumer(context.createQueue(QUEUE));
            for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
                int producer = message.getIntProperty("producer");
                assertThat(message.getBody(String.class), is(body(producer, found[producer]++)));
            }
        }
        for (int producer = 0; producer < found.length; producer++) {
            // The send that the kill cut short may or may not have been stored.
            int returned = returnedSends.get(producer);
            assertThat(found[producer], either(is(returned)).or(is(returned + 1)));
        }
    }

    private void killUnderLoad(int firstProducer) throws Exception {
        Program broker = programs.serve(data);
        ConnectionFactory factory = broker.factory();
        List<Integer> producers = IntStream.range(firstProducer, firstProducer + PRODUCERS_PER_ROUND)
                .boxed()
                .toList();
        List<Thread> threads = new ArrayList<>();
        for (int producer : producers) {
            threads.add(new Thread(() -> sendUntilTheBrokerDies(factory, producer)));
        }
        threads.forEach(Thread::start);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> producers.stream().allMatch(each -> returnedSends.get(each) >= SENDS_BEFORE_THE_KILL));

        broker.kill();

        for (Thread thread : threads) {
            thread.join();
        }
    }

    private void sendUntilTheBrokerDies(ConnectionFactory factory, int producer) {
        try (JMSContext context = factory.createContext()) {
            while (true) {
                context.createProducer()
                        .setProperty("producer", producer)
                        .send(context.createQueue(QUEUE), body(producer, returnedSends.get(producer)));
                returnedSends.incrementAndGet(producer);
            }
        } catch (JMSRuntimeException expected) {
            // The only way out of the loop.
        }
    }

    private static String body(int producer, int sequence) {
        return (producer + ":" + sequence + " ").repeat(1 + sequence % 300);
    }
}
