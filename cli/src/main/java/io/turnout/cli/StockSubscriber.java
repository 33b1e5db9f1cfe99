package io.turnout.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** Reads a JMS topic with RabbitMQ's own client, which knows nothing of JMS or of Turnout. */
final class StockSubscriber implements Closeable {
    private final Connection connection;
    private final Channel channel;
    private final String queue;

    StockSubscriber(String host, int port, String topic) throws IOException, TimeoutException {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost(host);
        factory.setPort(port);
        factory.setAutomaticRecoveryEnabled(false);
        connection = factory.newConnection();
        channel = connection.createChannel();
        queue = channel.queueDeclare().getQueue();
        channel.queueBind(queue, "amq.topic", topic);
    }

    List<String> receiveAll() throws IOException {
        List<String> texts = new ArrayList<>();
        for (GetResponse next = channel.basicGet(queue, true); next != null; next = channel.basicGet(queue, true)) {
            texts.add(new String(next.getBody(), UTF_8));
        }
        return texts;
    }

    @Override
    public void close() throws IOException {
        connection.close();
    }
}
