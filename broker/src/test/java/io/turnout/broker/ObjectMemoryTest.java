package io.turnout.broker;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Named.named;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ObjectMemoryTest {
    private static final int MORE_THAN_FIT = 2000;

    interface Leak {
        void add(Channel channel, String name) throws IOException;
    }

    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @BeforeEach
    void shrinkTheBudget() {
        broker.configure(settings -> settings.objectMemoryBytes(256 << 10));
    }

    static Stream<Named<Leak>> declarations() {
        return Stream.of(
                named("queues", (channel, name) -> channel.queueDeclare(name, false, true, false, null)),
                named("exchanges", (channel, name) -> channel.exchangeDeclare(name, "direct")),
                named(
                        "bindings",
                        (channel, name) -> channel.exchangeBind("amq.fanout", "amq.direct", name.repeat(40))));
    }

    @ParameterizedTest
    @MethodSource("declarations")
    void declarationsAreRefusedUntilSomethingIsDeletedButMayBeRepeated(Leak leak) throws Exception {
        Channel leaker = broker.channel();
        leaker.queueDeclare("spare", true, false, false, Map.of("note", "x".repeat(2000)));
        assertRefusedInTheEnd(leaker, leak);

        Channel next = leaker.getConnection().createChannel();
        leak.add(next, "n0");
        broker.channel().queueDelete("spare");
        leak.add(next, "new");
        assertThat(next.isOpen(), is(true));
    }

    static Stream<Named<Leak>> openings() {
        return Stream.of(
                named("channels", (channel, name) -> channel.getConnection().createChannel()),
                named("consumers", (channel, name) -> channel.basicConsume("q", new DefaultConsumer(channel))));
    }

    @ParameterizedTest
    @MethodSource("openings")
    void aConnectionThatLeaksIsStoppedWhileOthersHaveRoom(Leak leak) throws Exception {
        Channel leaker = broker.channel();
        leaker.queueDeclare("q", true, false, false, null);

        assertRefusedInTheEnd(leaker, leak);

        await().until(() -> !leaker.isOpen());
        assertThat(leaker.getCloseReason().getMessage(), containsString("a quarter of"));
        assertThat(broker.channel().queueDeclare().getConsumerCount(), is(0));
    }

    @Test
    void connectionsAreRefusedOnceTheirReserveIsUsed() {
        String refusal = Tenant.refusalOf(() -> {
            for (int i = 0; i < MORE_THAN_FIT; i++) {
                broker.channel();
            }
        });

        assertThat(refusal, containsString("object-memory"));
    }

    @Test
    void allThatWasCountedIsGivenBack() throws Exception {
        long before = usedBytes();
        Map<String, Object> selector = Map.of(Traffic.SELECTOR, "a = 1");
        Channel channel = broker.channel();
        channel.exchangeDeclare("x", "headers", false, true, Map.of("alternate-exchange", "y"));
        channel.queueDeclare("q", false, true, false, Map.of("x-max-length", 5));
        channel.queueBind("q", "x", "key", selector);
        channel.basicConsume("q", true, selector, new DefaultConsumer(channel));
        channel.getConnection().createChannel().close();
        assertThat(usedBytes(), greaterThan(before));

        channel.getConnection().close();

        assertThat(usedBytes(), is(before));
    }

    private long usedBytes() throws IOException {
        return broker.ask(
                (core, accounts) -> core.realm("/").host().quotas().objects().usedBytes());
    }

    private static void assertRefusedInTheEnd(Channel channel, Leak leak) {
        Exception refusal = assertThrows(Exception.class, () -> {
            for (int i = 0; i < MORE_THAN_FIT; i++) {
                leak.add(channel, "n" + i);
            }
        });
        assertThat(refusal + " " + refusal.getCause(), containsString("object-memory"));
    }
}
