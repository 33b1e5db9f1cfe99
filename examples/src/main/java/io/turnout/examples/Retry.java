package io.turnout.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import java.util.List;
import java.util.Map;

/** A rejected message is dead-lettered to a queue with no consumer, where it expires and is dead-lettered back. */
final class Retry {
    private static final String PAYMENTS = "payments";
    private static final String WAITING = "payments.waiting";
    private static final int PAUSE_MILLIS = 200;
    private static final int BANK_IS_BACK_AT_ATTEMPT = 3;

    private Retry() {}

    static void run(Connection connection) throws Exception {
        Channel channel = connection.createChannel();
        channel.queueDeclare(
                PAYMENTS,
                true,
                false,
                false,
                Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", WAITING));
        channel.queueDeclare(
                WAITING,
                true,
                false,
                false,
                Map.of(
                        "x-dead-letter-exchange",
                        "",
                        "x-dead-letter-routing-key",
                        PAYMENTS,
                        "x-message-ttl",
                        PAUSE_MILLIS));
        channel.basicPublish("", PAYMENTS, null, "pay invoice 7".getBytes(UTF_8));

        Inbox payments = new Inbox(channel, PAYMENTS);
        while (true) {
            Delivery payment = payments.next();
            long tag = payment.getEnvelope().getDeliveryTag();
            long attempt = earlierAttempts(payment) + 1;
            if (attempt == BANK_IS_BACK_AT_ATTEMPT) {
                channel.basicAck(tag, false);
                System.out.println("attempt " + attempt + " to " + Inbox.text(payment) + " succeeds");
                return;
            }
            channel.basicReject(tag, false);
            System.out.println("attempt " + attempt + " fails; again in " + PAUSE_MILLIS + " ms");
        }
    }

    /** The broker keeps count in {@code x-death}, latest death first, so the worker needs no memory. */
    private static long earlierAttempts(Delivery delivery) {
        Map<String, Object> headers = delivery.getProperties().getHeaders();
        if (headers != null
                && headers.get("x-death") instanceof List<?> deaths
                && deaths.get(0) instanceof Map<?, ?> latest
                && latest.get("count") instanceof Long count) {
            return count;
        }
        return 0;
    }
}
