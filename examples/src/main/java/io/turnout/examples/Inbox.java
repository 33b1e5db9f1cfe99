package io.turnout.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A consumer whose messages are taken one by one, so that an example reads from top to bottom. */
final class Inbox {
    private static final int PATIENCE_SECONDS = 30;

    private final BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
    private final Channel channel;
    private final String queue;

    Inbox(Channel channel, String queue) throws IOException {
        this.channel = channel;
        this.queue = queue;
        channel.basicConsume(queue, (tag, delivery) -> deliveries.add(delivery), tag -> {});
    }

    static String text(Delivery delivery) {
        return new String(delivery.getBody(), UTF_8);
    }

    /** Waits for the next message, and leaves it to the caller to settle. */
    Delivery next() throws InterruptedException, TimeoutException {
        Delivery delivery = deliveries.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        if (delivery == null) {
            throw new TimeoutException("nothing arrived on queue '" + queue + "' in " + PATIENCE_SECONDS + " s");
        }
        return delivery;
    }

    /** Waits for the next message, and acknowledges it. */
    Delivery take() throws IOException, InterruptedException, TimeoutException {
        Delivery delivery = next();
        channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
        return delivery;
    }
}
