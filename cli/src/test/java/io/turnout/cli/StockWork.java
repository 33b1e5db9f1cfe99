package io.turnout.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.MessageProperties;
import com.rabbitmq.client.ShutdownSignalException;
import io.turnout.cli.Flow.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.awaitility.Awaitility;

/** Either sends with confirms or acknowledges in transactions, through RabbitMQ's Java client. */
final class StockWork implements AutoCloseable {
    private final ConnectionFactory factory = new ConnectionFactory();
    private final List<Address> addresses;
    private final String queue;
    private Channel channel;

    /** It picks among the ports at random, as a load balancer would. */
    StockWork(List<Integer> ports, String queue) {
        this.queue = queue;
        this.addresses =
                ports.stream().map(port -> new Address("127.0.0.1", port)).toList();
        factory.setRequestedHeartbeat(5);
        factory.setHandshakeTimeout(6000);
        factory.setAutomaticRecoveryEnabled(false);
    }

    Outcome send(List<String> bodies) throws InterruptedException {
        connect();
        try {
            channel.confirmSelect();
            for (String body : bodies) {
                channel.basicPublish("", queue, MessageProperties.PERSISTENT_TEXT_PLAIN, body.getBytes(UTF_8));
            }
            return channel.waitForConfirms() ? Outcome.CONFIRMED : Outcome.UNKNOWN;
        } catch (IOException | ShutdownSignalException e) {
            close();
            return Outcome.UNKNOWN;
        }
    }

    Outcome receive(List<String> bodies) {
        connect();
        try {
            channel.txSelect();
            for (GetResponse got; bodies.size() < 8 && (got = channel.basicGet(queue, false)) != null; ) {
                bodies.add(new String(got.getBody(), UTF_8));
                channel.basicAck(got.getEnvelope().getDeliveryTag(), false);
            }
            channel.txCommit();
            return Outcome.CONFIRMED;
        } catch (IOException | ShutdownSignalException e) {
            close();
            return Outcome.UNKNOWN;
        }
    }

    private void connect() {
        if (channel == null) {
            Awaitility.await()
                    .dontCatchUncaughtExceptions()
                    .pollInterval(Duration.ofMillis(50))
                    .atMost(Duration.ofMinutes(2))
                    .until(this::tryToConnect);
        }
    }

    private boolean tryToConnect() {
        try {
            channel = factory.newConnection(addresses).createChannel();
            channel.queueDeclare(queue, true, false, false, null);
            return true;
        } catch (IOException | TimeoutException | ShutdownSignalException e) {
            close();
            return false;
        }
    }

    @Override
    public void close() {
        if (channel != null) {
            channel.getConnection().abort();
            channel = null;
        }
    }
}
