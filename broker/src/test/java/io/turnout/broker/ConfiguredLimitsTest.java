package io.turnout.broker;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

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
