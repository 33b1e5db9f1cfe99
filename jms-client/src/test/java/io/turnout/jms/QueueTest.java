package io.turnout.jms;

import static io.turnout.jms.Background.listener;
import static io.turnout.jms.Texts.browse;
import static io.turnout.jms.Texts.describe;
import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.next;
import static io.turnout.jms.Texts.numbered;
import static io.turnout.jms.Texts.send;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import jakarta.jms.Topic;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueueTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue queue = broker.newQueue();
    private Session session;

    @BeforeEach
    void open() throws JMSException {
        session = broker.session(Session.AUTO_ACKNOWLEDGE);
    }

    private Message sendAndReceive(Message message) throws JMSException {
        message.setJMSType("mine");
        session.createProducer(queue).send(message);
        try (MessageConsumer consumer = session.createConsumer(queue)) {
            Message received = next(consumer);
            assertThat(received.getClass().getName(), is(message.getClass().getName()));
            assertThat(received.getJMSType(), is("mine"));
            return received;
        }
    }

    @Test
    void allSixMessageTypesArriveAsTheyWereSent() throws JMSException {
        BytesMessage bytes = session.createBytesMessage();
        bytes.writeInt(7);
        MapMessage map = session.createMapMessage();
        map.setShort("n", (short) 3);
        StreamMessage stream = session.createStreamMessage();
        stream.writeChar('c');

        assertThat(sendAndReceive(session.createMessage()).getBody(Object.class), nullValue());
        assertThat(sendAndReceive(session.createTextMessage("é")).getBody(String.class), is("é"));
        assertThat(((BytesMessage) sendAndReceive(bytes)).readInt(), is(7));
        assertThat(((MapMessage) sendAndReceive(map)).getObject("n"), is((short) 3));
        assertThat(((StreamMessage) sendAndReceive(stream)).readObject(), is('c'));
        assertThat(sendAndReceive(session.createObjectMessage(5L)).getBody(Long.class), is(5L));
    }

    @Test
    void theHeadersThatASendSetsArriveUnchanged() throws JMSException {
        Message sent = session.createMessage();
        session.createProducer(queue).send(sent, DeliveryMode.NON_PERSISTENT, 7, 600_000);

        Message received = next(session.createConsumer(queue));

        assertThat(received.getJMSMessageID(), allOf(startsWith("ID:"), is(sent.getJMSMessageID())));
        assertThat(received.getJMSTimestamp(), is(sent.getJMSTimestamp()));
        assertThat(received.getJMSExpiration(), is(sent.getJMSTimestamp() + 600_000));
        assertThat(received.getJMSPriority(), is(7));
        assertThat(received.getJMSDeliveryMode(), is(DeliveryMode.NON_PERSISTENT));
        assertThat(received.getJMSDestination(), is(queue));
        assertThat(received.getStringProperty("JMSXUserID"), is("guest"));
    }

    @Test
    void aSelectorLeavesOtherMessagesWaitingAndUnmarked() throws JMSException {
        for (int n = 1; n <= 2; n++) {
            Message message = session.createTextMessage("n" + n);
            message.setIntProperty("n", n);
            session.createProducer(queue).send(message);
        }

        assertThat(drain(session.createConsumer(queue, "n = 2")), contains("n2"));
        assertThat(drain(session.createConsumer(queue)), contains("n1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    code LIKE 'a_c'              | a_c abc
                    code NOT LIKE 'a%'           | xyz
                    code LIKE 'a!_c' ESCAPE '!'  | a_c
                    code IS NULL                 | none
                    code IN ('abc', 'xyz')       | abc xyz
                    NOT (code = 'abc')           | a_c xyz
                    """)
    void aSelectorGivesOneVerdictOnAQueueATopicAndABrowser(String selector, String matches) throws JMSException {
        Topic topic = broker.newTopic();
        MessageConsumer subscriber = session.createConsumer(topic, selector);
        MessageProducer producer = session.createProducer(null);
        for (String code : List.of("a_c", "abc", "xyz", "none")) {
            Message message = session.createTextMessage(code);
            if (!code.equals("none")) {
                message.setStringProperty("code", code);
            }
            producer.send(queue, message);
            producer.send(topic, message);
        }

        assertThat(String.join(" ", browse(session.createBrowser(queue, selector))), is(matches));
        assertThat(String.join(" ", drain(session.createConsumer(queue, selector))), is(matches));
        assertThat(String.join(" ", drain(subscriber)), is(matches));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a = ", "name < 'x'"})
    void aBadSelectorIsRefusedAtCreation(String selector) {
        assertThrows(InvalidSelectorException.class, () -> session.createConsumer(queue, selector));
        assertThrows(InvalidSelectorException.class, () -> session.createConsumer(broker.newTopic(), selector));
        assertThrows(InvalidSelectorException.class, () -> session.createBrowser(queue, selector));
    }

    @ParameterizedTest
    @ValueSource(strings = {"prefetch=0", "prefetch=1", "prefetch=7", "prefetchBytes=1"})
    void everyWindowDeliversEverythingInOrder(String options) throws JMSException {
        String[] texts = numbered(40);
        send(session, queue, texts);
        Session reader = broker.connect(options).createSession();

        assertThat(browse(reader.createBrowser(queue)), contains(texts));
        assertThat(drain(reader.createConsumer(queue)), contains(texts));

        List<String> heard = new CopyOnWriteArrayList<>();
        Queue other = broker.newQueue();
        reader.createConsumer(other).setMessageListener(listener(message -> heard.add(describe(message))));
        send(session, other, texts);
        await().until(() -> heard, contains(texts));
    }

    @Test
    void withoutPrefetchAnIdleWorkerGetsTheNextMessage() throws Exception {
        CountDownLatch busy = new CountDownLatch(1);
        CountDownLatch done = new CountDownLatch(1);
        Connection workers = broker.connect("prefetch=0");
        workers.createSession().createConsumer(queue).setMessageListener(listener(message -> {
            busy.countDown();
            done.await();
        }));
        send(session, queue, "long", "a", "b");
        busy.await();

        List<String> forTheIdleWorker = drain(workers.createSession().createConsumer(queue));
        done.countDown();

        assertThat(forTheIdleWorker, contains("a", "b"));
    }

    @Test
    void aConsumerThatHasNeverBeenReadHoldsNothingBack() throws JMSException {
        MessageConsumer idle = session.createConsumer(queue);
        session.createProducer(queue).send(session.createTextMessage("low"), DeliveryMode.PERSISTENT, 1, 0);
        session.createProducer(queue).send(session.createTextMessage("high"), DeliveryMode.PERSISTENT, 9, 0);

        assertThat(browse(session.createBrowser(queue)), contains("high", "low"));
        assertThat(drain(idle), contains("high", "low"));
    }

    @Test
    void aMessageThatExpiresInThePrefetchBufferIsNotDelivered() throws JMSException {
        MessageConsumer consumer = session.createConsumer(queue);
        assertThat(consumer.receiveNoWait(), nullValue());
        Message brief = session.createTextMessage("brief");
        session.createProducer(queue).send(brief, DeliveryMode.PERSISTENT, 4, 100);
        send(session, queue, "lasting");

        await().until(() -> System.currentTimeMillis() > brief.getJMSExpiration());

        assertThat(drain(consumer), contains("lasting"));
    }

    @Test
    void aDelayedMessageIsNotDeliveredEarly() throws JMSException {
        MessageProducer producer = session.createProducer(queue);
        producer.setDeliveryDelay(300);
        Message sent = session.createMessage();
        producer.send(sent);

        Message received = next(session.createConsumer(queue));

        assertThat(System.currentTimeMillis(), greaterThanOrEqualTo(sent.getJMSTimestamp() + 300));
        assertThat(received.getJMSDeliveryTime(), is(sent.getJMSDeliveryTime()));
    }

    @Test
    void aBodyOfManyFramesAndWindowsArrivesWhole() throws JMSException {
        byte[] body = new byte[20 << 20];
        new Random(1).nextBytes(body);
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body);

        assertThat(Arrays.equals(sendAndReceive(message).getBody(byte[].class), body), is(true));
    }

    @Test
    void aLongRunOfUnconfirmedSendsArrivesInOrder() throws JMSException {
        int count = 50_000;
        AtomicInteger inOrder = new AtomicInteger();
        broker.session(Session.AUTO_ACKNOWLEDGE).createConsumer(queue).setMessageListener(listener(message -> {
            int n = message.getIntProperty("n");
            inOrder.compareAndSet(n, n + 1);
        }));
        MessageProducer producer = session.createProducer(queue);
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        Message message = session.createTextMessage("x".repeat(256));
        for (int n = 0; n < count; n++) {
            message.setIntProperty("n", n);
            producer.send(message);
        }

        await().untilAtomic(inOrder, is(count));
    }
}
