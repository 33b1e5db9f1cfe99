package io.turnout.jms;

import static io.turnout.jms.Background.listener;
import static io.turnout.jms.Texts.describe;
import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.next;
import static io.turnout.jms.Texts.numbered;
import static io.turnout.jms.Texts.send;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcknowledgementTest {
    private static final int INDIVIDUAL = 101;

    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue queue = broker.newQueue();

    /** Each step handles messages a and b, of a, b and c. */
    @ParameterizedTest(name = "mode {0}, settled {1}")
    @CsvSource({
        "1, false, c",
        "3, false, c",
        "2, true, c",
        "2, false, a#2 b#2 c",
        "0, true, c",
        "0, false, a#2 b#2 c",
        "101, true, a#2 c",
        "4, true, a#2 c",
        "101, false, a#2 b#2 c"
    })
    void exactlyTheUnsettledMessagesReturn(int mode, boolean settled, String returning) throws Exception {
        broker.fill(queue, "a", "b", "c");
        try (Connection connection = broker.connect("")) {
            Session session = connection.createSession(mode);
            MessageConsumer consumer = session.createConsumer(queue);
            next(consumer);
            settle(session, next(consumer), settled);
        }
        assertThat(String.join(" ", broker.drain(queue)), is(returning));

        broker.fill(queue, "a", "b", "c");
        try (Connection connection = broker.connect("")) {
            Session session = connection.createSession(mode);
            MessageConsumer consumer = session.createConsumer(queue);
            CountDownLatch done = new CountDownLatch(1);
            consumer.setMessageListener(listener(message -> {
                if (describe(message).equals("b")) {
                    consumer.close();
                    settle(session, message, settled);
                    done.countDown();
                }
            }));
            done.await();
        }
        assertThat(String.join(" ", broker.drain(queue)), is(returning));
    }

    private static void settle(Session session, Message last, boolean settled) throws JMSException {
        if (settled && session.getTransacted()) {
            session.commit();
        } else if (settled) {
            last.acknowledge();
        }
    }

    @ParameterizedTest(name = "mode {0}")
    @CsvSource({"1, a a#2 b, ''", "3, a a#2 b, ''", "2, a b, a#2 b#2", "0, a b, a#2 b#2"})
    void aListenerThatThrowsGetsTheMessageAgainOnlyInTheAutomaticModes(int mode, String heard, String returning)
            throws JMSException {
        broker.fill(queue, "a", "b");
        List<String> calls = new CopyOnWriteArrayList<>();
        try (Connection connection = broker.connect("")) {
            connection.createSession(mode).createConsumer(queue).setMessageListener(listener(message -> {
                calls.add(describe(message));
                if (calls.size() == 1) {
                    throw new JMSException("expected by the test");
                }
            }));
            await().until(() -> String.join(" ", calls), is(heard));
        }

        assertThat(String.join(" ", broker.drain(queue)), is(returning));
    }

    @Test
    void recoverStartsAgainFromTheFirstUnacknowledgedMessage() throws JMSException {
        broker.fill(queue, "a", "b", "c");
        Session session = broker.session(Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(queue);
        next(consumer).acknowledge();
        next(consumer);

        session.recover();

        assertThat(drain(consumer), contains("b#2", "c"));
    }

    @Test
    void aTransactionSendsAndReceivesAllOrNothing() throws JMSException {
        Queue out = broker.newQueue();
        broker.fill(queue, "in");
        Session session = broker.session(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(queue);

        send(session, out, describe(next(consumer)));
        session.rollback();
        send(session, out, describe(next(consumer)));
        assertThat(broker.drain(out), empty());
        session.commit();
        session.close();

        assertThat(broker.drain(out), contains("in#2"));
        assertThat(broker.drain(queue), empty());
    }

    @Test
    void prefetchedMessagesThatWereNeverReadAreNeverCounted() throws JMSException {
        broker.fill(queue, numbered(30));
        for (int visit = 0; visit < 20; visit++) {
            try (Connection connection = broker.connect("prefetch=100")) {
                MessageConsumer consumer = connection.createSession().createConsumer(queue);
                assertThat(describe(next(consumer)), is(Integer.toString(visit)));
            }
        }

        assertThat(broker.drain(queue), is(List.of(numbered(30)).subList(20, 30)));
    }

    @Test
    void deliveryCountsSurviveARestartAndEndInTheDeadLetterQueue() throws Exception {
        broker.rabbit().queueDeclare(queue.getQueueName(), true, false, false, Map.of("x-delivery-limit", 3));
        broker.fill(queue, "poison");
        List<String> deliveries = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            try (Connection connection = broker.connect("")) {
                Session session = connection.createSession(Session.SESSION_TRANSACTED);
                MessageConsumer consumer = session.createConsumer(queue);
                for (int attempt = 0; attempt < 2; attempt++) {
                    deliveries.add(describe(next(consumer)));
                    session.rollback();
                }
            }
            broker.restart();
        }

        assertThat(deliveries, contains("poison", "poison#2", "poison#3", "poison#4"));
        assertThat(broker.drain(queue), empty());
        var dead = broker.rabbit().basicGet("DLQ." + queue, true);
        assertThat(dead.getProps().getHeaders().get("x-first-death-reason").toString(), is("delivery_limit"));
    }

    @Test
    void aMessageCanBeAcknowledgedAfterItsConsumerClosesButNotItsSession() throws JMSException {
        broker.fill(queue, "a", "b");
        Session session = broker.session(INDIVIDUAL);
        MessageConsumer consumer = session.createConsumer(queue);
        Message first = next(consumer);
        Message second = next(consumer);

        consumer.close();
        second.acknowledge();
        session.close();

        assertThrows(IllegalStateException.class, first::acknowledge);
        assertThat(broker.drain(queue), contains("a#2"));
    }

    @Test
    void aListenerMayWorkForLongerThanTheHeartbeatTimeout() throws JMSException {
        broker.fill(queue, "slow");
        List<String> finished = new CopyOnWriteArrayList<>();
        try (Connection connection = broker.connect("heartbeat=1&failover=false")) {
            connection.createSession().createConsumer(queue).setMessageListener(listener(message -> {
                Thread.sleep(4500);
                finished.add(describe(message));
            }));
            await().until(() -> finished, contains("slow"));
        }

        assertThat(broker.drain(queue), empty());
    }
}
