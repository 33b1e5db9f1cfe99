package io.turnout.broker;

import static io.turnout.broker.RawAmqp10Client.WIDE_WINDOW;
import static io.turnout.broker.RawAmqp10Client.encode;
import static io.turnout.broker.RawAmqp10Client.source;
import static io.turnout.broker.RawAmqp10Client.text;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.turnout.broker.internal.core.topology.QueueNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnknownDescribedType;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.messaging.Released;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.apache.qpid.protonj2.types.messaging.TerminusDurability;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.Attach;
import org.apache.qpid.protonj2.types.transport.Open;
import org.apache.qpid.protonj2.types.transport.Role;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Amqp10AddressTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    private static final Symbol SELECTOR = Symbol.valueOf("apache.org:selector-filter:string");

    private RawAmqp10Client client;

    @BeforeEach
    void connect() throws IOException {
        client = container("app");
    }

    @Test
    void aTopicIsNamedByACapabilityOrAPrefixOrItsExchange() throws Exception {
        RawAmqp10Client subscriber = broker.session10();
        subscriber.receiver(source("news.*", "topic"), 10);
        subscriber.receiver(source("news.>", "topic"), 10);
        subscriber.receiver(source("amq.topic.news.uk"), 10);
        subscriber.receiver(source("/exchanges/amq.topic/news.%23"), 10);
        subscriber.sync();

        client.publish(client.sender(new Target().setAddress("news.uk").setCapabilities(Symbol.valueOf("topic"))), "1");
        client.publish(client.sender("amq.topic.news.uk"), "2");
        client.publish(client.sender("/exchanges/amq.topic/news.uk"), "3");

        assertEquals(12, subscriber.transfersSoFar());
    }

    @Test
    void aMessageThatAnExchangeRoutesNowhereIsReleasedButATopicTakesIt() throws Exception {
        assertInstanceOf(
                Released.class, client.publish(client.transfer(client.sender("/exchanges/amq.direct/k")), text("m")));
        client.publish(client.sender("amq.topic.nobody"), "m");
    }

    @ParameterizedTest
    @CsvSource({
        "/queues/missing, amqp:not-found",
        "/exchanges/missing/key, amqp:not-found",
        "amq.tmp-queue.gone, amqp:not-found",
        "/exchanges/%zz, amqp:invalid-field",
        "/topic/news, amqp:invalid-field",
        "topic://news, amqp:invalid-field"
    })
    void anAddressThatNamesNothingRefusesTheLinkAndMakesNoQueue(String address, String condition) throws Exception {
        Attach sending = client.link(Role.SENDER).setTarget(new Target().setAddress(address));
        Attach receiving = client.link(Role.RECEIVER).setSource(source(address));

        assertEquals(condition, client.refusalOf(sending).getCondition().toString());
        assertEquals(condition, client.refusalOf(receiving).getCondition().toString());
        assertEquals(List.of(), queues());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    jobs?consumer.exclusive=true   | queue | write 'jobs', and set them in a policy
                    news?consumer.retroactive=true | topic | write 'news', and set them in a policy
                    news::audit                    | topic | subscription to the topic 'news'
                    news,sport                     | topic | composite destination
                    topic://news                   | topic | write the bare name, 'news'
                    """)
    void anotherProvidersNameIsRefusedWithWhatToWrite(String address, String kind, String advice) throws Exception {
        Attach sending = client.link(Role.SENDER)
                .setTarget(new Target().setAddress(address).setCapabilities(Symbol.valueOf(kind)));
        Attach receiving = client.link(Role.RECEIVER).setSource(source(address, kind));

        assertThat(client.refusalOf(sending).getDescription(), containsString(advice));
        assertThat(client.refusalOf(receiving).getDescription(), containsString(advice));
        assertEquals(List.of(), queues());
    }

    @Test
    void theAnonymousRelaySendsEachMessageWhereItSays() throws Exception {
        broker.channel().queueDeclare("a b", true, false, false, null);
        long relay = client.sender(new Target());

        assertInstanceOf(Accepted.class, client.publish(client.transfer(relay), addressed("/queues/a%20b")));
        assertInstanceOf(Rejected.class, client.publish(client.transfer(relay), addressed("/queues/missing")));
        assertInstanceOf(Rejected.class, client.publish(client.transfer(relay), addressed("amq.topic.a.*")));
        assertInstanceOf(Rejected.class, client.publish(client.transfer(relay), text("to no one")));
        assertInstanceOf(Accepted.class, client.publish(client.transfer(relay), addressed("new")));
        assertEquals(List.of(1L, 1L), List.of(broker.depthOf("a b"), broker.depthOf("new")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"temporary-queue", "temporary-topic"})
    void aDynamicNodeLastsAsLongAsItsLinkAndOnlyItsOwnerReadsIt(String kind) throws Exception {
        Attach node = client.attach(client.link(Role.SENDER)
                .setTarget(new Target().setDynamic(true).setCapabilities(Symbol.valueOf(kind))));
        String address = node.<Target>getTarget().getAddress();
        client.receiver(source(address), 1);
        client.sync();
        RawAmqp10Client other = broker.session10();
        other.publish(other.sender(address), "reply");
        assertEquals("reply", client.receive().body());
        assertEquals(
                AmqpError.RESOURCE_LOCKED,
                other.refusalOf(other.link(Role.RECEIVER).setSource(source(address)))
                        .getCondition());

        assertEquals(
                AmqpError.RESOURCE_DELETED,
                client.detach(node.getHandle(), true).getError().getCondition());

        assertEquals(List.of(), queues());
    }

    @Test
    void aBrowserSeesWhatItsSelectorMatchesAndTakesNothing() throws Exception {
        long sender = client.sender("q");
        for (int n = 0; n < 4; n++) {
            client.publish(
                    client.transfer(sender),
                    encode(new ApplicationProperties(Map.of("n", n)), new AmqpValue<>("m" + n)));
        }

        client.receiver(selecting("q", "n > 1").setDistributionMode(Symbol.valueOf("copy")), 10);

        assertEquals(
                List.of("m2", "m3"),
                List.of(client.receive().body(), client.receive().body()));
        assertEquals(4, broker.depthOf("q"));
    }

    @Test
    void aFilterThatCannotBeAppliedRefusesTheLink() throws Exception {
        Source unknown = source("q")
                .setFilter(Map.of(
                        Symbol.valueOf("xq"),
                        new UnknownDescribedType(Symbol.valueOf("apache.org:xquery-filter:string"), "/a")));

        assertThat(
                client.refusalOf(client.link(Role.RECEIVER).setSource(unknown)).getDescription(),
                containsString("'xq'"));
        assertEquals(
                AmqpError.INVALID_FIELD,
                client.refusalOf(client.link(Role.RECEIVER).setSource(selecting("q", "n >")))
                        .getCondition());
        assertEquals(
                AmqpError.NOT_IMPLEMENTED,
                client.refusalOf(client.link(Role.RECEIVER).setSource(noLocal("q")))
                        .getCondition());
    }

    @Test
    void noLocalLeavesOutTheConnectionsOwnMessages() throws Exception {
        client.receiver(noLocal("amq.topic.chat"), 10);
        client.publish(client.sender("amq.topic.chat"), "mine");
        RawAmqp10Client other = broker.session10();
        other.publish(other.sender("amq.topic.chat"), "theirs");

        assertEquals("theirs", client.receive().body());
    }

    @Test
    void aDurableSubscriptionOutlivesADetachAndARestartAndEndsWithAClose() throws Exception {
        Source source = selecting("amq.topic.news", "JMSDeliveryMode = 'PERSISTENT'")
                .setDurable(TerminusDurability.UNSETTLED_STATE);
        client.detach(client.receiver(client.link(Role.RECEIVER).setName("sub").setSource(source), 0), false);
        client.publish(client.sender("amq.topic.news"), "while away");
        broker.restart();

        client = container("app");
        Attach resumed = client.attach(client.link(Role.RECEIVER).setName("sub"));
        client.send(client.flow(resumed.getHandle(), 0, 1));

        assertEquals("while away", client.receive().body());
        assertEquals(
                List.of("amq.topic.news", 1),
                List.of(
                        resumed.getSource().getAddress(),
                        resumed.getSource().getFilter().size()));
        assertNull(client.detach(resumed.getHandle(), true).getError());
        assertEquals(
                AmqpError.NOT_FOUND,
                client.refusalOf(client.link(Role.RECEIVER).setName("sub")).getCondition());
    }

    @Test
    void aGlobalSharedSubscriptionSpansContainersAndCannotBeClosedWhileInUse() throws Exception {
        Source source = source("jobs", "topic", "shared", "global").setDurable(TerminusDurability.UNSETTLED_STATE);
        RawAmqp10Client other = container("other");
        long own =
                client.receiver(client.link(Role.RECEIVER).setName("s|global").setSource(source), 1);
        other.receiver(other.link(Role.RECEIVER).setName("s|global2").setSource(source), 1);
        RawAmqp10Client publisher = broker.session10();
        publisher.publish(publisher.sender("amq.topic.jobs"), "1", "2");

        assertEquals(
                Set.of("1", "2"),
                Set.of(client.receive().body(), other.receive().body()));
        assertEquals(
                AmqpError.RESOURCE_LOCKED, client.detach(own, true).getError().getCondition());
    }

    @Test
    void aDelayedMessageWaitsForItsTime() throws Exception {
        long sender = client.sender("q");
        for (long delay : new long[] {3_600_000, 50}) {
            MessageAnnotations due = new MessageAnnotations(
                    Map.of(Symbol.valueOf("x-opt-delivery-time"), System.currentTimeMillis() + delay));
            client.publish(client.transfer(sender), encode(due, new AmqpValue<>("after " + delay)));
        }

        client.receiver(source("q"), 2);

        assertEquals("after 50", client.receive().body());
    }

    @Test
    void aDelayCountsBesideAStaleTime() throws Exception {
        long sender = client.sender("q");
        for (long delay : new long[] {3_600_000, 50}) {
            MessageAnnotations due = new MessageAnnotations(
                    Map.of(Symbol.valueOf("x-opt-delivery-time"), 1L, Symbol.valueOf("x-opt-delivery-delay"), delay));
            client.publish(client.transfer(sender), encode(due, new AmqpValue<>("after " + delay)));
        }

        client.receiver(source("q"), 2);

        assertEquals("after 50", client.receive().body());
    }

    private RawAmqp10Client container(String id) throws IOException {
        return broker.socket10().start(new Open().setContainerId(id), WIDE_WINDOW);
    }

    private List<String> queues() throws IOException {
        return broker.ask((core, accounts) -> core.realm("/").host().queues().all().stream()
                .map(QueueNode::name)
                .toList());
    }

    private static byte[] addressed(String to) {
        return encode(new Properties().setTo(to), new AmqpValue<>("m"));
    }

    private static Source selecting(String address, String selector) {
        return source(address)
                .setFilter(Map.of(Symbol.valueOf("any key"), new UnknownDescribedType(SELECTOR, selector)));
    }

    private static Source noLocal(String address) {
        return source(address)
                .setFilter(Map.of(
                        Symbol.valueOf("local"),
                        new UnknownDescribedType(UnsignedLong.valueOf(0x468C_0000_0003L), List.of())));
    }
}
