package io.turnout.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Each stage hands its result to the next through one exchange. A tracing exchange bound on {@code #} sees it all. */
final class Pipeline {
    private static final String PIPELINE = "pipeline";
    private static final String TRACE = "trace";

    private Pipeline() {}

    static void run(Connection connection) throws Exception {
        Channel channel = connection.createChannel();
        channel.exchangeDeclare(PIPELINE, "topic");
        stage(connection, "raw", String::strip, "trimmed");
        stage(connection, "trimmed", text -> text.toLowerCase(Locale.ROOT), "lowered");
        stage(connection, "lowered", text -> text.replace(' ', '-'), "done");

        // Tracing is added, and can be taken away, without touching a stage.
        channel.exchangeDeclare(TRACE, "fanout");
        channel.exchangeBind(TRACE, PIPELINE, "#");
        String traceQueue = channel.queueDeclare().getQueue();
        channel.queueBind(traceQueue, TRACE, "");
        Inbox trace = new Inbox(channel, traceQueue);

        channel.basicPublish(PIPELINE, "raw", null, "  Mind The Gap ".getBytes(UTF_8));

        String step;
        do {
            Delivery seen = trace.take();
            step = seen.getEnvelope().getRoutingKey();
            System.out.println(step + ": '" + Inbox.text(seen) + "'");
        } while (!step.equals("done"));
    }

    private static void stage(Connection connection, String from, UnaryOperator<String> work, String to)
            throws IOException {
        Channel channel = connection.createChannel();
        channel.queueDeclare(from, true, false, false, null);
        channel.queueBind(from, PIPELINE, from);
        channel.basicConsume(
                from,
                (tag, input) -> {
                    String result = work.apply(Inbox.text(input));
                    channel.basicPublish(PIPELINE, to, null, result.getBytes(UTF_8));
                    // Only now, so that a stage that dies midway gets its input again.
                    channel.basicAck(input.getEnvelope().getDeliveryTag(), false);
                },
                tag -> {});
    }
}
