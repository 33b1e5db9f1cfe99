package io.turnout.jms;

import static io.turnout.jms.Background.failureOf;
import static io.turnout.jms.Background.listener;
import static io.turnout.jms.Texts.describe;
import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.numbered;
import static io.turnout.jms.Texts.send;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.sameInstance;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueRequestor;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicRequestor;
import jakarta.jms.TopicSession;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue queue = broker.newQueue();
    private Connection connection;
    private Session session;

    @BeforeEach
    void open() throws JMSException {
        connection = broker.connect("");
        session = connection.createSession();
    }

    private Background.Action action(String name, MessageConsumer consumer) {
        return switch (name) {
            case "stop" -> connection::stop;
            case "close connection" -> connection::close;
            case "close session" -> session::close;
            default -> consumer::close;
        };
    }

    @Test
    void aStoppedConnectionDeliversNothing() throws JMSException {
        MessageConsumer consumer = session.createConsumer(queue);
        connection.stop();
        send(session, queue, "held");

        assertThat(consumer.receive(20), nullValue());
        connection.start();
        assertThat(drain(consumer), contains("held"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "close connection", "close session", "close consumer"})
    void stopAndCloseWaitForAListenerThatKeepsTheUseOfItsSession(String name) throws Exception {
        Queue replies = broker.newQueue();
        CountDownLatch entered = new CountDownLatch(1);
        CountDownLatch proceed = new CountDownLatch(1);
        broker.fill(queue, "a", "b");
        MessageConsumer consumer = session.createConsumer(queue);
        consumer.setMessageListener(listener(message -> {
            entered.countDown();
            proceed.await();
            send(session, replies, describe(message));
        }));
        entered.await();

        Background<Void> ending = Background.run(action(name, consumer)).awaitBlocked();
        proceed.countDown();
        ending.result();

        assertThat(broker.drain(replies), contains("a"));
        connection.close();
        assertThat(broker.drain(queue), contains("b"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "close connection", "close session"})
    void aListenerCannotStopOrCloseWhatItRunsOn(String name) throws Exception {
        CompletableFuture<Exception> outcome = new CompletableFuture<>();
        broker.fill(queue, "a");
        MessageConsumer consumer = session.createConsumer(queue);

        consumer.setMessageListener(message -> outcome.complete(failureOf(action(name, consumer))));

        assertThat(outcome.get(), instanceOf(IllegalStateException.class));
    }

    @ParameterizedTest
    @ValueSource(strings = {"close connection", "close session", "close consumer"})
    void closingMakesABlockedReceiveReturnNull(String name) throws Exception {
        MessageConsumer consumer = session.createConsumer(queue);
        Background<Message> receive = Background.start(consumer::receive).awaitBlocked();

        action(name, consumer).run();

        assertThat(receive.result(), nullValue());
        assertThrows(IllegalStateException.class, consumer::receiveNoWait);
        action(name, consumer).run();
    }

    @Test
    void aSessionsListenersNeverOverlap() throws JMSException {
        Queue other = broker.newQueue();
        broker.fill(queue, numbered(100));
        broker.fill(other, numbered(100));
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger alone = new AtomicInteger();
        MessageListener listener = message -> {
            alone.addAndGet(inside.incrementAndGet() == 1 ? 1 : 0);
            inside.decrementAndGet();
        };

        session.createConsumer(queue).setMessageListener(listener);
        session.createConsumer(other).setMessageListener(listener);

        await().untilAtomic(alone, is(200));
    }

    @Test
    void aListenerRunsWithTheClassLoaderOfTheThreadThatSetIt() throws Exception {
        ClassLoader application = new ClassLoader(getClass().getClassLoader()) {};
        CompletableFuture<ClassLoader> seen = new CompletableFuture<>();
        MessageConsumer consumer = session.createConsumer(queue);
        Background.run(() -> {
                    Thread.currentThread().setContextClassLoader(application);
                    consumer.setMessageListener(
                            message -> seen.complete(Thread.currentThread().getContextClassLoader()));
                })
                .result();

        broker.fill(queue, "a");

        assertThat(seen.get(), sameInstance(application));
    }

    @Test
    void aSessionRefusesWhatItsModeDoesNotHave() throws JMSException {
        assertThrows(IllegalStateException.class, session::commit);
        assertThrows(IllegalStateException.class, session::rollback);
        assertThrows(IllegalStateException.class, connection.createSession(Session.SESSION_TRANSACTED)::recover);
        assertThrows(JMSException.class, () -> connection.createSession(99));
        assertThrows(IllegalStateException.class, () -> connection.setClientID("late"));
    }

    @Test
    void aProducerChecksItsArguments() throws JMSException {
        Message message = session.createMessage();
        MessageProducer bound = session.createProducer(queue);
        MessageProducer anonymous = session.createProducer(null);

        assertThrows(UnsupportedOperationException.class, () -> bound.send(queue, message));
        assertThrows(UnsupportedOperationException.class, () -> anonymous.send(message));
        assertThrows(InvalidDestinationException.class, () -> anonymous.send((Destination) null, message));
        assertThrows(MessageFormatException.class, () -> bound.send(null));
        assertThrows(IllegalArgumentException.class, () -> bound.send(message, null));
        assertThrows(JMSException.class, () -> bound.setPriority(10));
        assertThrows(JMSException.class, () -> bound.send(message, 3, 4, 0));
    }

    @Test
    void theOldDomainInterfacesRefuseTheOtherDomain() throws JMSException {
        QueueConnection forQueues = broker.closeLater(broker.factory("").createQueueConnection());
        QueueSession queues = forQueues.createQueueSession(false, Session.AUTO_ACKNOWLEDGE);
        TopicSession topics = ((TopicConnection) connection).createTopicSession(false, Session.AUTO_ACKNOWLEDGE);
        Topic topic = broker.newTopic();

        assertThrows(IllegalStateException.class, () -> queues.createTopic("t"));
        assertThrows(IllegalStateException.class, queues::createTemporaryTopic);
        assertThrows(IllegalStateException.class, () -> queues.createSharedConsumer(topic, "s"));
        assertThrows(IllegalStateException.class, () -> queues.unsubscribe("s"));
        assertThrows(IllegalStateException.class, () -> topics.createQueue("q"));
        assertThrows(IllegalStateException.class, topics::createTemporaryQueue);
        assertThrows(IllegalStateException.class, () -> topics.createBrowser(queue));
        assertThrows(
                IllegalStateException.class,
                () -> forQueues.createDurableConnectionConsumer(topic, "s", null, null, 1));
    }

    @Test
    void requestorsGetTheirRepliesOnTemporaryDestinations() throws JMSException {
        Topic topic = broker.newTopic();
        Session responder = broker.session(Session.AUTO_ACKNOWLEDGE);
        MessageListener echo = listener(request -> send(responder, request.getJMSReplyTo(), "re " + describe(request)));
        responder.createConsumer(queue).setMessageListener(echo);
        responder.createConsumer(topic).setMessageListener(echo);
        QueueRequestor byQueue = new QueueRequestor((QueueSession) connection.createSession(), queue);
        TopicRequestor byTopic = new TopicRequestor((TopicSession) connection.createSession(), topic);

        assertThat(describe(byQueue.request(session.createTextMessage("q"))), is("re q"));
        assertThat(describe(byTopic.request(session.createTextMessage("t"))), is("re t"));
        byQueue.close();
        byTopic.close();
    }

    @Test
    void aTemporaryQueueBelongsToItsConnection() throws JMSException {
        TemporaryQueue temporary = session.createTemporaryQueue();
        Session stranger = broker.session(Session.AUTO_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(temporary);

        assertThrows(InvalidDestinationException.class, () -> stranger.createConsumer(temporary));
        assertThrows(JMSException.class, temporary::delete);
        consumer.close();
        temporary.delete();
        assertThrows(InvalidDestinationException.class, () -> send(session, temporary, "late"));
        assertThrows(InvalidDestinationException.class, () -> send(stranger, temporary, "late"));
    }
}
