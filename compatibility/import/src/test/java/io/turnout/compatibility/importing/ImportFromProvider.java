package io.turnout.compatibility.importing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What must hold whichever provider the messages come from. */
@Tag("interop")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 10, unit = TimeUnit.MINUTES)
abstract class ImportFromProvider {
    private static final int COUNT = Integer.getInteger("import.messages", 100_000);
    private static final int SOME_LEFT = 3;
    private static final Path COMMAND = Path.of("../../cli/target/turnout-cli-0.1.0.jar");

    /** A running provider: a factory for the test's own use, and how the importer is told of it. */
    record Provider(ConnectionFactory factory, List<String> options) {}

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private Path folder;
    private Provider provider;
    private String turnoutUrl;
    Session source;
    Session target;

    abstract Provider start(Path folder) throws Exception;

    @BeforeAll
    void startBoth(@TempDir Path temporary) throws Exception {
        folder = temporary;
        provider = start(folder);
        Broker turnout = closeLater(Broker.start(BrokerConfig.builder()
                .port(0)
                .dataDirectory(folder.resolve("turnout"))
                .build()));
        turnoutUrl = "amqp://127.0.0.1:" + turnout.port() + "?allowedClasses=*";
        source = closeLater(connect(provider.factory(), null)).createSession(true, Session.SESSION_TRANSACTED);
        target = closeLater(connect(new TurnoutConnectionFactory(turnoutUrl), null))
                .createSession();

        String order = Order.class.getName().replace('.', '/') + ".class";
        Path copy = folder.resolve("application").resolve(order);
        Files.createDirectories(copy.getParent());
        Files.copy(Path.of("target/test-classes", order), copy);
    }

    @AfterAll
    void stopAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    @Test
    void mixedMessagesArriveOnceEachAndInOrderThoughTheImporterIsKilledTwice() throws Exception {
        List<String> sent = fill("orders");

        for (int kills = 0; kills < 2; kills++) {
            try (Child killed = importer("--queue=orders")) {
                killed.awaitOutput("so far");
            }
        }
        String output = importToTheEnd(0, "--queue=orders");

        assertThat(output, not(containsString("orders: 0 moved")));
        checkArrived("orders", sent);
        assertThat(leftAtTheSource("orders"), is(empty()));
    }

    @Test
    void objectsOfAnUnknownClassStayAndAllElseMoves() throws Exception {
        List<String> strangers = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < 15; i++) {
            texts.add("text " + i);
            send("strangers", source.createTextMessage("text " + i));
            strangers.add(send("strangers", source.createObjectMessage(new Mixed.Stranger(i))));
        }

        assertThat(importToTheEnd(SOME_LEFT, "--queue=strangers", "--dry-run"), containsString("15 to move"));
        String output = importToTheEnd(SOME_LEFT, "--queue=strangers");

        assertThat(output, containsString("cannot convert " + strangers.get(0)));
        assertThat(output, containsString("strangers: 15 moved (0.0 MB), 15 left at the source"));
        assertThat(texts(target.createConsumer(target.createQueue("strangers"))), is(texts));
        assertThat(leftAtTheSource("strangers"), containsInAnyOrder(strangers.toArray()));
    }

    @Test
    void aSubscriptionsBacklogMoves() throws Exception {
        try (Connection app = connect(provider.factory(), "shop")) {
            subscribe(app).close();
        }
        MessageProducer producer = source.createProducer(source.createTopic("prices"));
        Message first = source.createTextMessage("a");
        first.setJMSReplyTo(source.createTemporaryQueue());
        producer.send(first);
        producer.send(source.createTextMessage("b"));
        producer.send(source.createTextMessage("c"));
        source.commit();

        importToTheEnd(0, "--subscription=till", "--topic=prices", "--selector=", "--client-id=shop");

        try (Connection app = connect(new TurnoutConnectionFactory(turnoutUrl), "shop")) {
            MessageConsumer consumer = subscribe(app);
            Message arrived = consumer.receiveNoWait();
            assertThat(arrived.getJMSDestination(), is(target.createTopic("prices")));
            assertThat(arrived.getJMSReplyTo(), is(instanceOf(TemporaryQueue.class)));
            assertThat(texts(consumer), contains("b", "c"));
        }
    }

    private List<String> fill(String queue) throws JMSException {
        MessageProducer producer = source.createProducer(source.createQueue(queue));
        Queue replyQueue = source.createQueue("replies");
        Topic replyTopic = source.createTopic("answers");
        List<String> sent = new ArrayList<>();
        for (int n = 0; n < COUNT; n++) {
            sent.add(Mixed.send(n, source, producer, replyQueue, replyTopic));
            if (n % 1000 == 0) {
                source.commit();
            }
        }
        source.commit();
        return sent;
    }

    /** JMS promises order among messages of one priority and delivery mode. */
    private void checkArrived(String queue, List<String> sent) throws JMSException {
        BitSet arrived = new BitSet();
        Map<List<Integer>, Integer> latest = new HashMap<>();
        try (MessageConsumer consumer = target.createConsumer(target.createQueue(queue))) {
            for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
                int n = message.getIntProperty("n");
                assertThat("doubled " + n, arrived.get(n), is(false));
                arrived.set(n);
                assertThat(Mixed.describe(message), is(sent.get(n)));
                Integer before = latest.put(List.of(message.getJMSPriority(), message.getJMSDeliveryMode()), n);
                assertThat("order", n, greaterThan(before == null ? -1 : before));
            }
        }
        assertThat("the first that is missing", arrived.nextClearBit(0), is(COUNT));
    }

    /** Returns the message's ID. */
    String send(String queue, Message message) throws JMSException {
        source.createProducer(source.createQueue(queue)).send(message);
        source.commit();
        return message.getJMSMessageID();
    }

    Message arrivedIn(String queue) throws JMSException {
        try (MessageConsumer consumer = target.createConsumer(target.createQueue(queue))) {
            return consumer.receiveNoWait();
        }
    }

    private List<String> leftAtTheSource(String queue) throws JMSException {
        List<String> ids = new ArrayList<>();
        try (MessageConsumer consumer = source.createConsumer(source.createQueue(queue))) {
            for (Message message = consumer.receive(1000); message != null; message = consumer.receive(1000)) {
                ids.add(message.getJMSMessageID());
            }
            source.commit();
        }
        return ids;
    }

    String importToTheEnd(int status, String... arguments) throws Exception {
        try (Child importer = importer(arguments)) {
            int actual = importer.awaitExit();
            assertThat(importer.output(), actual, is(status));
            return importer.output();
        }
    }

    private Child importer(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("-jar", COMMAND.toString(), "import", "--url=" + turnoutUrl));
        command.addAll(provider.options());
        command.addAll(List.of("--jars=" + folder.resolve("application"), "--idle=1"));
        command.addAll(List.of(arguments));
        return Child.java(folder, command);
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }

    private static Connection connect(ConnectionFactory factory, String clientId) throws JMSException {
        Connection connection = factory.createConnection();
        if (clientId != null) {
            connection.setClientID(clientId);
        }
        connection.start();
        return connection;
    }

    private static MessageConsumer subscribe(Connection app) throws JMSException {
        Session session = app.createSession(false, Session.AUTO_ACKNOWLEDGE);
        return session.createDurableSubscriber(session.createTopic("prices"), "till");
    }

    private static List<String> texts(MessageConsumer consumer) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
            texts.add(message.getBody(String.class));
        }
        return texts;
    }
}
