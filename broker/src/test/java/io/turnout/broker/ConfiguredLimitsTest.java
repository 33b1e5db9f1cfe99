package io.turnout.broker;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import io.turnout.internal.amqp.ConnectionMethod;
import io.turnout.internal.amqp.Frames;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfiguredLimitsTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @Test
    void theHeartbeatIsProposed() throws Exception {
        broker.configure(settings -> settings.heartbeat(Duration.ofSeconds(17)));

        assertThat(broker.channel().getConnection().getHeartbeat(), is(17));
    }

    @Test
    void aSilentClientIsDroppedAfterTheHandshakeTimeout() throws Exception {
        broker.configure(settings -> settings.handshakeTimeout(Duration.ofMillis(1)));

        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), broker.port())) {
            socket.setSoTimeout(9_000);

            assertThat(socket.getInputStream().read(), is(-1));
        }
    }

    @Test
    void theConsumerTimeoutHoldsForAQueueWithNoneOfItsOwn() throws Exception {
        broker.configure(settings -> settings.consumerTimeout(Duration.ofMillis(40)));
        Channel channel = holding(Map.of());
        await().until(() -> !channel.isOpen());
        assertThat(channel.getCloseReason().getMessage(), containsString("Timeout value used: 40 ms"));
    }

    @Test
    void aQueuesOwnConsumerTimeoutHoldsWhereTheBrokerHasNone() throws Exception {
        broker.configure(settings -> settings.consumerTimeout(Duration.ZERO));
        Channel patient = holding(Map.of());
        Channel timed = holding(Map.of("x-consumer-timeout", 40));
        await().until(() -> !timed.isOpen());
        patient.basicAck(1, false);
        assertThat(patient.queueDeclare().getMessageCount(), is(0));
    }

    /** A channel that has taken a message from a new queue, and not acknowledged it. */
    private Channel holding(Map<String, Object> arguments) throws Exception {
        Channel channel = broker.channel();
        String queue = channel.queueDeclare("", false, true, false, arguments).getQueue();
        channel.basicPublish("", queue, null, new byte[1]);
        channel.basicGet(queue, false);
        return channel;
    }

    @Test
    void aRefusalOfLargeHeadersNamesItsKey() throws Exception {
        broker.configure(settings -> settings.maxHeaderBytes(2000));
        Channel channel = broker.channel();

        publish(channel, 2000);

        assertRefused(channel, () -> channel.queueDeclare(), "max-header-size");
    }

    @Test
    void aRefusalOfALargeTransactionNamesItsKey() throws Exception {
        broker.configure(settings -> settings.maxTransactionBytes(2000));
        Channel channel = broker.channel();
        channel.queueDeclare("q", true, false, false, null);
        channel.txSelect();

        publish(channel, 2000);

        assertRefused(channel, channel::txCommit, "max-transaction-size");
    }

    @Test
    void aRefusalOfALargeBodyStartsWithRabbitMqsWordsAndNamesItsKey() throws Exception {
        broker.configure(settings -> settings.maxMessageBytes(100));
        Channel channel = broker.channel();

        channel.basicPublish("", "q", null, new byte[101]);

        assertRefused(
                channel,
                channel::queueDeclare,
                "message size 101 is larger than configured max size 100; see max-message-size");
    }

    @Test
    void headersMayNestToTheirLimitAndNoDeeper() throws Exception {
        broker.configure(settings -> settings.maxHeaderDepth(4));
        Channel channel = broker.channel();
        Map<String, Object> deepest = Map.of("a", Map.of("b", Map.of("c", Map.of("d", 1))));
        AMQP.BasicProperties.Builder properties = new AMQP.BasicProperties.Builder();
        channel.basicPublish("", "q", properties.headers(deepest).build(), new byte[1]);
        channel.queueDeclare();

        channel.basicPublish("", "q", properties.headers(Map.of("e", deepest)).build(), new byte[1]);

        assertRefused(channel, channel::queueDeclare, "max-header-depth");
    }

    @ParameterizedTest
    @CsvSource({"abcdefghijklmnopq = 1, max-selector-length", "(((a = 1))), max-selector-depth"})
    void aSelectorPastALimitIsRefusedButOneThatIsBoundSurvivesALowerLimit(String selector, String key)
            throws Exception {
        Map<String, Object> arguments = Map.of(Traffic.SELECTOR, selector);
        Channel before = broker.channel();
        before.queueDeclare("q", true, false, false, null);
        before.queueBind("q", "amq.headers", "", arguments);
        broker.configure(settings -> settings.maxSelectorBytes(20).maxSelectorDepth(2));

        Channel binder = broker.restart();
        Channel reader = broker.channel();

        assertRefused(binder, () -> binder.queueBind("q", "amq.match", "", arguments), key);
        assertRefused(reader, () -> reader.basicConsume("q", true, arguments, new DefaultConsumer(reader)), key);
    }

    @Test
    void aSlowLoginIsToldOfTheHandshakeTimeout() throws Exception {
        broker.configure(settings -> settings.handshakeTimeout(Duration.ofMillis(500)));

        try (RawClient client = new RawClient(broker.port())) {
            client.write(Frames.PROTOCOL_HEADER);
            client.expect(ConnectionMethod.Start.class);

            assertThat(client.expect(ConnectionMethod.Close.class).replyText(), containsString("handshake-timeout"));
        }
    }

    @Test
    void theDefaultBudgetFitsTheHeapTheDirectMemoryAndTheContainer() {
        assertThat(Machine.memoryBudgetBytes(1000, 1000, 4000), is(400L));
        assertThat(Machine.memoryBudgetBytes(1000, 100, 4000), is(100L));
        assertThat(Machine.memoryBudgetBytes(4000, 4000, 1000), is(300L));
    }

    private static void publish(Channel channel, int headerBytes) throws Exception {
        Map<String, Object> headers = Map.of("large", new byte[headerBytes]);
        channel.basicPublish(
                "", "q", new AMQP.BasicProperties.Builder().headers(headers).build(), new byte[1]);
    }

    private static void assertRefused(Channel channel, Executable next, String key) {
        assertThrows(Exception.class, next);
        assertThat(channel.getCloseReason().getMessage(), containsString(key));
    }
}
