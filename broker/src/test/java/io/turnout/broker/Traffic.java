package io.turnout.broker;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.GetResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;

/** Numbered messages through RabbitMQ's client. Each has its number at the start of its body, and as header n. */
final class Traffic {
    static final String SELECTOR = "x-filter-jms-selector";

    private Traffic() {}

    static List<Integer> numbers(int from, int until) {
        return IntStream.range(from, until).boxed().toList();
    }

    static void publish(Channel channel, String exchange, String key, int number) throws IOException {
        publish(channel, exchange, key, number, persistent(true), Integer.BYTES);
    }

    static void publish(
            Channel channel,
            String exchange,
            String key,
            int number,
            AMQP.BasicProperties.Builder properties,
            int bytes)
            throws IOException {
        byte[] body = ByteBuffer.allocate(bytes).putInt(number).array();
        channel.basicPublish(
                exchange, key, properties.headers(Map.of("n", number)).build(), body);
    }

    static void publish(Channel channel, String queue, List<Integer> numbers) throws IOException {
        for (int number : numbers) {
            publish(channel, "", queue, number);
        }
    }

    static AMQP.BasicProperties.Builder persistent(boolean persistent) {
        return new AMQP.BasicProperties.Builder().deliveryMode(persistent ? 2 : 1);
    }

    static int numberOf(byte[] body) {
        return ByteBuffer.wrap(body).getInt();
    }

    /** Empties the queue with {@code basic.get}. */
    static List<Integer> drain(Channel channel, String queue) throws IOException {
        List<Integer> found = new ArrayList<>();
        for (GetResponse got = channel.basicGet(queue, true); got != null; got = channel.basicGet(queue, true)) {
            found.add(numberOf(got.getBody()));
        }
        return found;
    }

    static BlockingQueue<Delivery> consume(
            Channel channel, String queue, boolean autoAck, Map<String, Object> arguments) throws IOException {
        BlockingQueue<Delivery> inbox = new LinkedBlockingQueue<>();
        channel.basicConsume(queue, autoAck, arguments, (tag, delivery) -> inbox.add(delivery), tag -> {});
        return inbox;
    }

    static List<Integer> take(BlockingQueue<Delivery> inbox, int count) throws InterruptedException {
        List<Integer> found = new ArrayList<>();
        while (found.size() < count) {
            Delivery next = inbox.poll(TestBroker.PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            found.add(numberOf(Objects.requireNonNull(next, () -> "only " + found.size() + " arrived")
                    .getBody()));
        }
        return found;
    }

    /** The reply code with which the broker closes the channel, and only the channel, in answer to the action. */
    static int refusalOf(Channel channel, Executable action) {
        assertThrows(Exception.class, action);
        assertThat(channel.getConnection().isOpen(), is(true));
        return ((AMQP.Channel.Close) channel.getCloseReason().getReason()).getReplyCode();
    }
}
