package io.turnout.jms;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.notNullValue;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.turnout.broker.internal.core.access.VhostLimits;
import io.turnout.broker.internal.security.Grant;
import io.turnout.broker.internal.security.PasswordHash;
import io.turnout.broker.internal.security.TopicGrant;
import io.turnout.broker.internal.security.User;
import io.turnout.jms.internal.destination.TurnoutQueue;
import io.turnout.jms.internal.destination.TurnoutTopic;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.ThrowingConsumer;

class PermissionTest {
    private static final PasswordHash SECRET = PasswordHash.of("secret");
    private static final Queue QUEUE = new TurnoutQueue("q");
    private static final Topic TOPIC = new TurnoutTopic("t");
    private static final String TOPICS = "^amq\\.topic$";

    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    /** The patterns are the least that it needs. */
    private record Operation(
            String name, String configure, String write, String read, ThrowingConsumer<Session> action) {}

    private static Stream<Operation> operations() {
        return Stream.of(
                new Operation("send", "", "^q$", "", session -> Texts.send(session, QUEUE, "a")),
                new Operation("send by the default exchange", "", "^amq.default$", "", s -> Texts.send(s, QUEUE, "a")),
                new Operation(
                        "receive",
                        "",
                        "",
                        "^q$",
                        session -> session.createConsumer(QUEUE).receiveNoWait()),
                new Operation("browse", "", "", "^q$", session -> Texts.browse(session.createBrowser(QUEUE))),
                new Operation("create on send", "^new", "^new", "", s -> Texts.send(s, s.createQueue("new1"), "a")),
                new Operation("create on receive", "^new", "", "^new", s -> s.createConsumer(s.createQueue("new2"))),
                new Operation("publish", "", TOPICS, "", session -> Texts.send(session, TOPIC, "a")),
                new Operation("subscribe", "", "", TOPICS, session -> session.createConsumer(TOPIC, "n = 1")),
                new Operation("share", "", "", TOPICS, session -> session.createSharedConsumer(TOPIC, "s")),
                new Operation("resume", "", "", TOPICS, s -> s.createSharedDurableConsumer(TOPIC, "d")),
                new Operation("unsubscribe", "", "", TOPICS, session -> session.unsubscribe("d")));
    }

    @BeforeEach
    void addUsers() throws JMSException {
        broker.administer((core, accounts) -> {
            core.deleteVirtualHost("/");
            core.deleteVirtualHost("other");
            core.addVirtualHost("/");
            core.addVirtualHost("other");
            accounts.addGuest();
            for (String user : List.of("ann", "bob")) {
                accounts.putUser(new User(user, SECRET, Set.of()));
                accounts.putGrant(Grant.full(user, "/"));
            }
        });
        broker.fill(QUEUE, "kept");
        broker.session(Session.AUTO_ACKNOWLEDGE)
                .createSharedDurableConsumer(TOPIC, "d")
                .close();
    }

    @TestFactory
    Stream<DynamicTest> anOperationNeedsEachOfItsPermissionsAndNoOther() {
        return operations()
                .map(operation -> dynamicTest(operation.name(), () -> {
                    List<String> needs = List.of(operation.configure(), operation.write(), operation.read());
                    for (int i = 0; i < needs.size(); i++) {
                        if (!needs.get(i).isEmpty()) {
                            grant(i == 0 ? "" : ".*", i == 1 ? "" : ".*", i == 2 ? "" : ".*");
                            assertThrows(JMSSecurityException.class, () -> perform(operation, ""));
                        }
                    }
                    grant(operation.configure(), operation.write(), operation.read());
                    perform(operation, "");
                }));
    }

    @Test
    void noOperationReachesIntoAnotherVhost() throws Throwable {
        assertThrows(JMSException.class, () -> connect("ann", "/other"));
        broker.administer((core, accounts) -> accounts.putGrant(Grant.full("ann", "other")));
        for (Operation operation : operations().toList()) {
            perform(operation, "/other");
        }
        assertThat(broker.drain(QUEUE), contains("kept"));
        Session guest = broker.session(Session.AUTO_ACKNOWLEDGE);
        assertThat(broker.topology(), hasSize(1));
        assertThat(Texts.drain(guest.createSharedDurableConsumer(TOPIC, "d")), is(empty()));
    }

    @Test
    void aUserWithoutConfigureUsesAQueueThatAnAmqpClientDeclared() throws Exception {
        broker.rabbit().queueDeclare("jobs", true, false, false, Map.of("x-message-ttl", 600_000, "x-max-priority", 5));
        grant("", "^jobs$", "^jobs$");
        Session session = session("ann");
        Queue jobs = session.createQueue("jobs");
        Texts.send(session, jobs, "job");
        assertThat(Texts.nextText(session.createConsumer(jobs)), is("job"));
    }

    @Test
    void changingAQueueThroughItsOptionsNeedsConfigure() throws JMSException {
        grant("", ".*", ".*");
        Session session = session("ann");
        Queue thinned = session.createQueue("q?last-value=true");
        assertThrows(JMSSecurityException.class, () -> session.createConsumer(thinned));
        assertThrows(JMSSecurityException.class, () -> Texts.send(session, thinned, "a"));

        broker.drain(thinned);
        Texts.send(session, thinned, "b");
        assertThat(broker.drain(QUEUE), contains("b"));
    }

    @Test
    void aVirtualTopicsQueueCanBeMadeOnlyByWhoMayReadTheTopic() throws Exception {
        limitTopics("ann", "^VirtualTopic\\.open$");
        Session session = session("ann");
        session.createConsumer(session.createQueue("Consumer.A.VirtualTopic.open"));
        for (String topic : List.of("closed", ">")) {
            Queue queue = session.createQueue("Consumer.A.VirtualTopic." + topic);
            assertThrows(JMSSecurityException.class, () -> session.createConsumer(queue));
        }
    }

    @Test
    void temporaryDestinationsNeedNoPermission() throws JMSException {
        grant("", "", "");
        Session session = session("ann");
        for (var destination : List.of(session.createTemporaryQueue(), session.createTemporaryTopic())) {
            MessageConsumer consumer = session.createConsumer(destination);
            grant("", "", "");
            Texts.send(session, destination, "reply");
            assertThat(Texts.nextText(consumer), is("reply"));
        }
    }

    @Test
    void anotherConnectionNeedsTheRightToReadATemporaryQueueThatItBrowses() throws JMSException {
        grant("", "", "");
        Session owner = session("ann");
        Queue replies = owner.createTemporaryQueue();
        Texts.send(owner, replies, "reply");
        assertThat(Texts.browse(owner.createBrowser(replies)), contains("reply"));
        assertThrows(
                JMSSecurityException.class, () -> Texts.browse(session("ann").createBrowser(replies)));
        grant("", "", "^amq\\.tmp-queue");
        assertThat(Texts.browse(session("ann").createBrowser(replies)), contains("reply"));
    }

    @Test
    void aTopicPermissionProtectsOneTopicFromAnother() throws JMSException {
        limitTopics("ann", "^t$");
        Session session = session("ann");
        Topic closed = session.createTopic("closed");
        assertThrows(JMSSecurityException.class, () -> Texts.send(session, closed, "a"));
        assertThrows(JMSSecurityException.class, () -> session.createConsumer(closed));
        MessageConsumer consumer = session.createConsumer(TOPIC);
        Texts.send(session, TOPIC, "open");
        assertThat(Texts.nextText(consumer), is("open"));
    }

    @Test
    void aWildcardSubscriptionIsSharedOnlyByUsersWhoMayReadTheSameTopics() throws JMSException {
        Topic all = new TurnoutTopic("news.#");
        limitTopics("ann", "^news\\.(?!secret)");
        session("bob").createSharedDurableConsumer(all, "bobs").close();
        assertThrows(JMSSecurityException.class, () -> session("ann").createSharedDurableConsumer(all, "bobs"));

        session("ann").createSharedDurableConsumer(all, "anns").close();
        assertThrows(JMSSecurityException.class, () -> session("bob").createSharedDurableConsumer(all, "anns"));
        limitTopics("bob", "^news\\.(?!secret)");
        Session guest = broker.session(Session.AUTO_ACKNOWLEDGE);
        Texts.send(guest, guest.createTopic("news.secret"), "secret");
        Texts.send(guest, guest.createTopic("news.sport"), "sport");
        assertThat(Texts.nextText(session("bob").createSharedDurableConsumer(all, "anns")), is("sport"));
    }

    @Test
    void narrowingAPermissionStopsConsumersAndSubscribers() throws JMSException {
        Queue queue = broker.newQueue();
        MessageConsumer consumer = session("ann").createConsumer(queue);
        MessageConsumer subscriber = session("ann").createConsumer(TOPIC);
        grant("", "", TOPICS);
        broker.fill(queue, "later");
        assertThrows(JMSException.class, () -> consumer.receive(Texts.PATIENCE_MILLIS));
        assertThat(broker.drain(queue), contains("later"));
        assertThat(subscriber.receiveNoWait(), nullValue());
        limitTopics("ann", "^other$");
        assertThrows(JMSException.class, () -> subscriber.receive(Texts.PATIENCE_MILLIS));
    }

    @Test
    void deletingAUserEndsItsConnection() throws Exception {
        CompletableFuture<JMSException> ended = new CompletableFuture<>();
        connect("ann", "").setExceptionListener(ended::complete);
        broker.administer((core, accounts) -> accounts.deleteUser("ann"));
        assertThat(ended.get(Texts.PATIENCE_MILLIS, TimeUnit.MILLISECONDS), notNullValue());
    }

    @Test
    void aQueueLimitHoldsForQueuesMadeOnFirstUseAndForSubscriptions() throws JMSException {
        broker.administer((core, accounts) -> accounts.putVhostLimits(new VhostLimits("/", -1, 2)));
        Session session = session("ann");
        for (var destination : List.of(broker.newQueue(), TOPIC)) {
            JMSException refusal = assertThrows(JMSException.class, () -> session.createConsumer(destination));
            assertThat(refusal.getMessage(), containsString("queue limit in vhost '/' (2)"));
        }
    }

    private static void perform(Operation operation, String vhostPath) throws Throwable {
        try (Connection connection = connect("ann", vhostPath)) {
            operation.action().accept(connection.createSession());
        }
    }

    private static void grant(String configure, String write, String read) {
        broker.administer((core, accounts) -> accounts.putGrant(new Grant("ann", "/", configure, write, read)));
    }

    private static void limitTopics(String user, String pattern) {
        broker.administer(
                (core, accounts) -> accounts.putTopicGrant(new TopicGrant(user, "/", "amq.topic", pattern, pattern)));
    }

    private static Session session(String user) throws JMSException {
        return connect(user, "").createSession();
    }

    private static Connection connect(String user, String vhostPath) throws JMSException {
        return broker.connectTo("amqp://" + user + ":secret@127.0.0.1:" + broker.port() + vhostPath);
    }
}
