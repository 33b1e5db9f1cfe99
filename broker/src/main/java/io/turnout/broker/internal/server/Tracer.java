package io.turnout.broker.internal.server;

import io.turnout.broker.internal.conversion.PropertyTable;
import io.turnout.broker.internal.conversion.ToAmqp091;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Handling;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.message.Protocol;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.topology.Exchanges;
import io.turnout.broker.internal.core.topology.Publication;
import io.turnout.broker.internal.core.topology.Tap;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.WireText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies a vhost's publishes and deliveries to its trace exchange, in the form of RabbitMQ's firehose. */
public record Tracer(VirtualHost host, Kernel kernel) implements Tap {
    private static final int MAX_QUEUES_NAMED = 100;

    /** Headers past this are left out, so that a trace's own fit the frames of any usual client. */
    private static final int MAX_HEADER_BYTES = 32 * 1024;

    /** So are deeper ones: a trace adds two levels, and RabbitMQ's Java client reads 32. */
    private static final int MAX_DEPTH = 30;

    @Override
    public void published(Publication publication, List<Queue> queues, String connection, String user) {
        Map<String, @Nullable Object> headers = new LinkedHashMap<>();
        headers.put("connection", connection);
        headers.put("user", user);
        headers.put(
                "routed_queues",
                queues.stream().limit(MAX_QUEUES_NAMED).map(Queue::name).toList());
        trace("publish." + publication.address().exchange(), publication.toMessage(0), headers);
    }

    @Override
    public void delivering(Entry entry, Consumer consumer) {
        Map<String, @Nullable Object> headers = new LinkedHashMap<>();
        Consumer.Badge badge = consumer.badge();
        if (badge != null) {
            headers.put("connection", badge.connection());
            headers.put("user", badge.user());
            headers.put("channel", badge.channel());
        }
        headers.put("redelivered", entry.isRedelivered() ? 1 : 0);
        trace("deliver." + consumer.queue().name(), entry.message(), headers);
    }

    /** Nothing is traced under an alarm, when consuming has to free memory and not take more. */
    private void trace(String key, Message message, Map<String, @Nullable Object> headers) {
        if (!message.address().exchange().equals(Exchanges.TRACE)
                && kernel.memory().alarm() == null) {
            kernel.agenda().afterCommand(() -> publish(key, message, headers));
        }
    }

    private void publish(String key, Message message, Map<String, @Nullable Object> headers) {
        Content original = ToAmqp091.convert(message.content());
        headers.put("vhost", host.name());
        headers.put("exchange_name", message.address().exchange());
        headers.put("routing_keys", List.of(message.address().routingKey()));
        headers.put("properties", propertiesOf(original));
        Publication trace = new Publication(
                new Address(Exchanges.TRACE, shortened(key)),
                new Content(
                        Protocol.AMQP_0_9_1,
                        MessageProperties.builder().headers(headers).build(),
                        original.body()),
                new Handling(false, 0, kernel.timers().now(), 0, 0),
                List.of(),
                null,
                null);
        host.enqueuing().offer(trace, host.routing().route(trace));
    }

    private static Map<String, @Nullable Object> propertiesOf(Content content) {
        Map<String, @Nullable Object> properties = PropertyTable.of(content.properties());
        if (content.properties().bytes().length > MAX_HEADER_BYTES || FieldTables.depthOf(properties) > MAX_DEPTH) {
            properties.remove("headers");
        }
        return properties;
    }

    private static String shortened(String key) {
        String fitting = key;
        while (!WireText.fitsShortString(fitting)) {
            fitting = fitting.substring(0, fitting.offsetByCodePoints(fitting.length(), -1));
        }
        return fitting;
    }
}
