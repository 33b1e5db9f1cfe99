package io.turnout.jms;

import static io.turnout.jms.Background.failureOf;
import static io.turnout.jms.Background.listener;
import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.next;
import static io.turnout.jms.Texts.nextText;
import static io.turnout.jms.Texts.numbered;
import static io.turnout.jms.Texts.send;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.jms.CuttingProxy.Direction;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import jakarta.jms.TransactionRolledBackException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailoverTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue queue = broker.newQueue();
    private CuttingProxy proxy;

    @BeforeEach
    void startProxy() throws IOException {
        proxy = broker.proxy();
    }

    private Connection connect(String options) throws JMSException {
        return broker.connectTo(proxy.url(options));
    }

    private Background<Void> cutDuring(Direction lost, Background.Action action) throws IOException {
        proxy.lose(lost);
        Background<Void> call = Background.run(action);
        proxy.cutOnceSomethingIsLost();
        return call;
    }

    @ParameterizedTest
    @EnumSource(Direction.class)
    void aSendCutInEitherDirectionArrivesOnce(Direction lost) throws Exception {
        Session session = connect("").createSession();

        cutDuring(lost, () -> send(session, queue, "once")).result();

        assertThat(broker.drain(queue), contains("once"));
    }

    @Test
    void asynchronousSendsAcrossManyCutsArriveOnceAndInOrder() throws Exception {
        Session session = connect("").createSession();
        MessageProducer producer = session.createProducer(queue);
        List<Exception> failures = new CopyOnWriteArrayList<>();
        CompletionListener listener = new CompletionListener() {
            @Override
            public void onCompletion(Message message) {}

            @Override
            public void onException(Message message, Exception failure) {
                failures.add(failure);
            }
        };
        String[] texts = numbered(3000);
        for (int n = 0; n < texts.length; n++) {
            producer.send(session.createTextMessage(texts[n]), listener);
            if (n % 500 == 250) {
                proxy.cut();
            }
        }
        session.close();

        assertThat(failures, empty());
        assertThat(broker.drain(queue), is(List.of(texts)));
    }

    @Test
    void aCommitWhoseReplyIsLostSucceeds() throws Exception {
        Session session = connect("").createSession(Session.SESSION_TRANSACTED);
        send(session, queue, "once");

        cutDuring(Direction.TO_CLIENT, session::commit).result();

        assertThat(broker.drain(queue), contains("once"));
    }

    @Test
    void aCommitThatNeverArrivesIsRolledBack() throws Exception {
        Session session = connect("").createSession(Session.SESSION_TRANSACTED);
        send(session, queue, "undone");

        assertThrows(TransactionRolledBackException.class, cutDuring(Direction.TO_BROKER, session::commit)::result);

        assertThat(broker.drain(queue), empty());
    }

    @Test
    void aCommitWhoseOutcomeCannotBeLearnedSaysSo() throws Exception {
        Session session = connect("reconnectTimeout=100").createSession(Session.SESSION_TRANSACTED);
        send(session, queue, "who knows");
        proxy.lose(Direction.TO_CLIENT);
        Background<Void> commit = Background.run(session::commit).awaitBlocked();

        proxy.goDown();

        JMSException doubt = assertThrows(JMSException.class, commit::result);
        assertThat(doubt.getErrorCode(), is("in-doubt"));
        assertThat(doubt.getMessage(), containsString("may or may not have been committed"));
    }

    @Test
    void aTransactionThatSpansACutCommitsNoPartOfItself() throws Exception {
        Queue out = broker.newQueue();
        broker.fill(queue, "in");
        Session session = connect("").createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(queue);
        next(consumer);
        proxy.cut();
        session.createTemporaryQueue();
        send(session, out, "half");

        assertThrows(TransactionRolledBackException.class, session::commit);
        send(session, out, nextText(consumer));
        session.commit();

        assertThat(broker.drain(out), contains("in"));
    }

    @Test
    void aTransactedMoverUnderRepeatedCutsMovesEachMessageOnce() throws Exception {
        Queue out = broker.newQueue();
        String[] texts = numbered(150);
        broker.fill(queue, texts);
        Session session = connect("prefetch=5").createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(queue);
        AtomicInteger moved = new AtomicInteger();
        Background<Void> mover = Background.run(() -> {
            while (moved.get() < texts.length) {
                send(session, out, nextText(consumer));
                Exception failure = failureOf(session::commit);
                if (failure == null) {
                    moved.incrementAndGet();
                } else {
                    assertThat(failure, instanceOf(TransactionRolledBackException.class));
                }
            }
        });

        while (!mover.isDone()) {
            int before = moved.get();
            proxy.cut();
            await().until(() -> mover.isDone() || moved.get() > before);
        }

        mover.result();
        assertThat(broker.drain(out), containsInAnyOrder(texts));
        assertThat(broker.drain(queue), empty());
    }

    @Test
    void automaticAcknowledgementsThatWereLostAreRepeated() throws Exception {
        broker.fill(queue, "a", "b", "c");
        MessageConsumer consumer = connect("").createSession().createConsumer(queue, "TRUE");
        proxy.lose(Direction.TO_BROKER);
        assertThat(nextText(consumer), is("a"));
        assertThat(nextText(consumer), is("b"));

        proxy.cutOnceSomethingIsLost();

        assertThat(nextText(consumer), is("c"));
    }

    @Test
    void aMessageThatAListenerFinishesAfterACutIsNotDeliveredAgain() throws Exception {
        broker.fill(queue, "a", "b");
        List<String> heard = new CopyOnWriteArrayList<>();
        Session session = connect("").createSession();
        session.createConsumer(queue).setMessageListener(listener(message -> {
            if (heard.isEmpty()) {
                proxy.cut();
                session.createTemporaryQueue();
            }
            heard.add(message.getBody(String.class));
        }));

        await().until(() -> heard, hasItem("b"));

        assertThat(heard, contains("a", "b"));
    }

    @Test
    void acknowledgingAcrossACutFailsAndTheMessageReturns() throws Exception {
        broker.fill(queue, "a");
        Session session = connect("").createSession(Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(queue);
        Message stale = next(consumer);
        proxy.cut();
        session.createTemporaryQueue();

        assertThrows(IllegalStateException.class, stale::acknowledge);

        Message again = next(consumer);
        assertThat(again.getJMSRedelivered(), is(true));
        again.acknowledge();
    }

    @Test
    void consumersSubscriptionsAndTemporaryQueuesComeBackAfterARestart() throws Exception {
        Topic topic = broker.newTopic();
        Connection connection = broker.connect("clientId=resumer&reconnectDelay=5");
        List<JMSException> troubles = new CopyOnWriteArrayList<>();
        connection.setExceptionListener(troubles::add);
        Session session = connection.createSession();
        TemporaryQueue temporary = session.createTemporaryQueue();
        List<MessageConsumer> consumers = List.of(
                session.createConsumer(queue),
                session.createConsumer(temporary),
                session.createConsumer(topic),
                session.createDurableConsumer(topic, "s"));

        broker.restart();
        session.createTemporaryTopic();
        for (Destination destination : List.of(queue, temporary, topic)) {
            send(session, destination, "after");
        }

        for (MessageConsumer consumer : consumers) {
            assertThat(drain(consumer), contains("after"));
        }
        assertThat(troubles, empty());
        assertThrows(InvalidClientIDException.class, () -> broker.connect("clientId=resumer"));
    }

    @ParameterizedTest
    @ValueSource(ints = {DeliveryMode.PERSISTENT, DeliveryMode.NON_PERSISTENT})
    void aProducerSendsAfterItsIdleSocketWasDroppedUnnoticed(int mode) throws Exception {
        Session session = connect("").createSession();
        MessageProducer producer = session.createProducer(queue);
        producer.setDeliveryMode(mode);
        Message first = session.createTextMessage("before");
        producer.send(first);
        await().until(() -> System.currentTimeMillis() > first.getJMSTimestamp() + 1000);

        cutDuring(Direction.TO_BROKER, () -> producer.send(session.createTextMessage("after")))
                .result();

        MessageConsumer consumer = broker.session(Session.AUTO_ACKNOWLEDGE).createConsumer(queue);
        assertThat(List.of(nextText(consumer), nextText(consumer)), contains("before", "after"));
    }

    @Test
    void heartbeatsRevealASilentConnection() throws Exception {
        Session session = connect("heartbeat=1").createSession();
        proxy.lose(Direction.TO_CLIENT);

        send(session, queue, "once");

        assertThat(proxy.connectionsAccepted(), is(2));
        assertThat(broker.drain(queue), contains("once"));
    }

    @Test
    void callsInAnOutageEndAtTheirDeadlinesAndWorkAfterIt() throws Exception {
        Connection connection = connect("sendTimeout=300&requestTimeout=300");
        Session session = connection.createSession();
        MessageConsumer consumer = session.createConsumer(queue);
        proxy.goDown();

        assertThat(
                assertThrows(JMSException.class, connection::createSession).getMessage(),
                containsString("300 ms (requestTimeout)"));
        assertThat(
                assertThrows(JMSException.class, () -> send(session, queue, "unsent"))
                        .getMessage(),
                containsString("300 ms (sendTimeout)"));
        assertThat(consumer.receive(10), nullValue());
        proxy.comeBack();
        broker.fill(queue, "later");
        assertThat(nextText(consumer), is("later"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"failover=false", "reconnectTimeout=100"})
    void givingUpTellsTheExceptionListenerAndBlockedCalls(String options) throws Exception {
        Connection connection = connect(options);
        CompletableFuture<JMSException> heard = new CompletableFuture<>();
        connection.setExceptionListener(heard::complete);
        MessageConsumer consumer = connection.createSession().createConsumer(queue);
        Background<Message> receive = Background.start(consumer::receive).awaitBlocked();

        proxy.goDown();

        assertThat(heard.get().getMessage(), containsString("was lost"));
        assertThrows(IllegalStateException.class, receive::result);
        assertThrows(IllegalStateException.class, connection::createSession);
    }
}
