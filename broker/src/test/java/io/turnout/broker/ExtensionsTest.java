package io.turnout.broker;

import static io.turnout.broker.Traffic.consume;
import static io.turnout.broker.Traffic.drain;
import static io.turnout.broker.Traffic.numberOf;
import static io.turnout.broker.Traffic.numbers;
import static io.turnout.broker.Traffic.persistent;
import static io.turnout.broker.Traffic.publish;
import static io.turnout.broker.Traffic.take;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import io.turnout.internal.amqp.BasicMethod;
import io.turnout.internal.amqp.ConnectionMethod;
import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.amqp.Frames;
import io.turnout.internal.amqp.MessageProperties;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a transcript cannot show: timers, plugins' exchange types, the handshake and exact bytes. */
class ExtensionsTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @Test
    void aDeliveryHeldTooLongClosesItsChannelAndGoesBack() throws Exception {
        Channel channel = withQueue(Map.of("x-consumer-timeout", 50));
        publish(channel, "", "q", 1);
        consume(channel, "q", false, null);
        await().until(() -> !channel.isOpen());
        assertThat(channel.getCloseReason().getMessage(), containsString("timed out. Timeout value used: 50 ms"));
        assertThat(drain(broker.channel(), "q"), contains(1));
    }

    @Test
    void anUnusedQueueExpires() throws Exception {
        Channel channel = withQueue(Map.of("x-expires", 50));
        CompletableFuture<Integer> returned = new CompletableFuture<>();
        channel.addReturnListener(message -> returned.complete(message.getReplyCode()));
        await().until(() -> {
            channel.basicPublish("", "q", true, null, new byte[0]);
            return returned.isDone();
        });
        assertThat(returned.get(), is(312));
    }

    @Test
    void aTimeToLiveStartsAtTheCommit() throws Exception {
        Channel channel = withQueue(Map.of("x-message-ttl", 200));
        BlockingQueue<Delivery> inbox = consume(channel, "q", true, null);
        channel.txSelect();
        publish(channel, "", "q", 1, persistent(false).expiration("200"), Integer.BYTES);
        Channel clock = channel.getConnection().createChannel();
        clock.queueDeclare("clock", false, false, false, Map.of("x-message-ttl", 250));
        publish(clock, "", "clock", 0);
        await().until(() -> clock.messageCount("clock") == 0);
        channel.txCommit();
        assertThat(take(inbox, 1), contains(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"q", "other"})
    void consumersTakeTurnsUnderTheChannelsPrefetch(String second) throws Exception {
        Channel channel = withQueue(null);
        channel.queueDeclare(second, false, false, false, null);
        channel.basicQos(1, true);
        BlockingQueue<String> turns = new LinkedBlockingQueue<>();
        channel.basicConsume("q", false, "a", (tag, delivery) -> turns.add(tag), tag -> {});
        channel.basicConsume(second, false, "b", (tag, delivery) -> turns.add(tag), tag -> {});
        publish(channel, "q", numbers(0, 4));
        publish(channel, second, numbers(0, 4));
        List<String> served = new ArrayList<>();
        for (int tag = 1; tag <= 4; tag++) {
            served.add(turns.poll(TestBroker.PATIENCE_MILLIS, MILLISECONDS));
            channel.basicAck(tag, false);
        }
        assertThat(served, containsInAnyOrder("a", "a", "b", "b"));
    }

    @Test
    void aQuorumQueueGivesUpAfterTwentyRedeliveries() throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("q", true, false, false, Map.of("x-queue-type", "quorum"));
        publish(channel, "", "q", 1);
        for (int tag = 1; tag <= 21; tag++) {
            assertThat(numberOf(channel.basicGet("q", false).getBody()), is(1));
            channel.basicReject(tag, true);
        }
        assertThat(drain(channel, "q"), is(empty()));
    }

    @Test
    void aDirectReplyReachesItsRequester() throws Exception {
        Channel requester = withQueue(null);
        BlockingQueue<Delivery> replies = consume(requester, "amq.rabbitmq.reply-to", true, null);
        publish(requester, "", "q", 1, persistent(false).replyTo("amq.rabbitmq.reply-to"), Integer.BYTES);
        publish(broker.channel(), "", requester.basicGet("q", true).getProps().getReplyTo(), 2);
        assertThat(take(replies, 1), contains(2));
    }

    @Test
    void aDelayedMessageIsOvertaken() throws Exception {
        Channel channel = withQueue(null);
        channel.exchangeDeclare("x", "x-delayed-message", false, false, Map.of("x-delayed-type", "fanout"));
        channel.queueBind("q", "x", "");
        BlockingQueue<Delivery> inbox = consume(channel, "q", true, null);
        for (int delay : List.of(600_000, 50)) {
            byte[] body = ByteBuffer.allocate(Integer.BYTES).putInt(delay).array();
            channel.basicPublish(
                    "x", "", persistent(true).headers(Map.of("x-delay", delay)).build(), body);
        }
        assertThat(take(inbox, 1), contains(50));
    }

    @Test
    void aConsistentHashSendsEachKeyToOneQueue() throws Exception {
        Channel channel = withQueue(null);
        channel.queueDeclare("p", false, false, false, null);
        channel.exchangeDeclare("x", "x-consistent-hash");
        channel.queueBind("q", "x", "1");
        channel.queueBind("p", "x", "1");
        for (int number : numbers(0, 100)) {
            publish(channel, "x", "key" + number % 50, number % 50);
        }
        List<Integer> here = drain(channel, "q");
        List<Integer> there = drain(channel, "p");
        assertThat(here.size() + there.size(), is(100));
        assertThat(List.of(here, there), not(hasItem(List.<Integer>of())));
        assertThat(here.stream().filter(there::contains).toList(), is(empty()));
    }

    @Test
    void theSmallestFramesCarryALargeBody() throws Exception {
        withQueue(null);
        ConnectionFactory factory = broker.factory();
        factory.setRequestedFrameMax(4096);
        byte[] body = new byte[50_000];
        new Random(1).nextBytes(body);
        try (Connection connection = factory.newConnection()) {
            assertThat(connection.getFrameMax(), is(4096));
            Channel channel = connection.createChannel();
            channel.basicPublish("", "q", null, body);
            assertArrayEquals(body, channel.basicGet("q", true).getBody());
        }
    }

    @Test
    void amqPlainLogsIn() throws Exception {
        byte[] table = FieldTables.encode(Map.of("LOGIN", "guest", "PASSWORD", "guest"));
        byte[] response = Arrays.copyOfRange(table, Integer.BYTES, table.length);
        try (RawClient client = new RawClient(broker.port())) {
            client.write(Frames.PROTOCOL_HEADER);
            assertThat(client.expect(ConnectionMethod.Start.class).mechanisms(), containsString("AMQPLAIN"));
            client.send(0, new ConnectionMethod.StartOk(Map.of(), "AMQPLAIN", response, "en_US"));
            client.expect(ConnectionMethod.Tune.class);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "b,05,true",
        "B,05,true",
        "s,0005,true",
        "u,0005,true",
        "I,00000005,true",
        "i,00000005,true",
        "l,0000000000000005,true",
        "t,01,false",
        "f,3fc00000,false",
        "d,3ff8000000000000,false",
        "D,0100000037,false",
        "S,00000002c328,false",
        "x,00000001ff,false",
        "A,000000026205,false",
        "T,0000000000000009,false",
        "F,00000003016156,false",
        "V,'',false"
    })
    void aHeaderOfAnyTypeKeepsItsBytesAndIntegersMatchAtAnyWidth(String tag, String hex, boolean isFive)
            throws Exception {
        Channel channel = withQueue(null);
        channel.queueBind("q", "amq.headers", "", Map.of("x-match", "all"));
        channel.queueDeclare("five", false, false, false, null);
        channel.queueBind("five", "amq.headers", "", Map.of("n", 5));
        String field = HexFormat.of().formatHex(("\1n" + tag).getBytes(UTF_8)) + hex;
        byte[] bytes = HexFormat.of().parseHex("2000%08x%s".formatted(field.length() / 2, field));
        try (RawClient client = new RawClient(broker.port())) {
            client.open(0);
            client.send(
                    1,
                    new BasicMethod.Publish("amq.headers", "", false, false),
                    new RawClient.Content(MessageProperties.parse(bytes), new byte[0]));
            client.send(1, new BasicMethod.Get("q", true));
            assertArrayEquals(
                    bytes,
                    client.contentOf(client.expect(BasicMethod.GetOk.class))
                            .properties()
                            .bytes());
        }
        assertThat(channel.messageCount("five"), is(isFive ? 1L : 0L));
    }

    private Channel withQueue(Map<String, Object> arguments) throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("q", false, false, false, arguments);
        return channel;
    }
}
