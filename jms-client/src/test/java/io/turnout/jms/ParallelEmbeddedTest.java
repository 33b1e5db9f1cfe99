package io.turnout.jms;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;

import jakarta.jms.Connection;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a suite of users' tests needs of {@code embedded:} when it runs them side by side in one JVM. */
class ParallelEmbeddedTest {
    private static final int TESTS = 8;

    private final CyclicBarrier inStep = new CyclicBarrier(TESTS);

    @Test
    void testsThatUseTheSameNamesSeeOnlyTheirOwnMessagesAndLeaveNoThread() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        List<String> names =
                IntStream.range(0, TESTS).mapToObj(n -> "test " + n).toList();

        ExecutorService runner = Executors.newFixedThreadPool(TESTS);
        try {
            List<Future<List<String>>> seen = names.stream()
                    .map(name -> runner.submit(() -> runTest(name)))
                    .toList();
            for (int n = 0; n < TESTS; n++) {
                assertThat(seen.get(n).get(), contains(names.get(n), names.get(n)));
            }
        } finally {
            runner.shutdownNow();
        }

        await().pollInSameThread().until(() -> threadsBesides(before), empty());
    }

    /** Every test subscribes before any sends, and sends before any receives. */
    private List<String> runTest(String name) throws Exception {
        try (TurnoutConnectionFactory factory = new TurnoutConnectionFactory("embedded:?clientId=app");
                Connection connection = factory.createConnection()) {
            connection.start();
            Session session = connection.createSession();
            Queue orders = session.createQueue("orders");
            Topic prices = session.createTopic("prices");
            MessageConsumer subscriber = session.createDurableConsumer(prices, "audit");
            inStep.await();
            Texts.send(session, orders, name);
            Texts.send(session, prices, name);
            inStep.await();
            List<String> seen = new ArrayList<>(Texts.drain(session.createConsumer(orders)));
            seen.addAll(Texts.drain(subscriber));
            return seen;
        }
    }

    private static List<Thread> threadsBesides(Set<Thread> known) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !known.contains(thread))
                .toList();
    }
}
