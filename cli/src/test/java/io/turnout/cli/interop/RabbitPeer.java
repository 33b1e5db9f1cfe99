package io.turnout.cli.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import io.turnout.cli.interop.Place.Kind;
import java.io.IOException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** RabbitMQ's Java client, on AMQP 0-9-1. */
final class RabbitPeer implements Peer {
    private static final ObjectMapper JSON = new ObjectMapper();

    private record Inbox(String address, BlockingQueue<Delivery> deliveries) {}

    private final Map<Place, Inbox> inboxes = new HashMap<>();
    private final Connection connection;
    private Channel channel;
    private Delivery last;

    RabbitPeer(String url) throws Exception {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setUri(url);
        connection = factory.newConnection();
        openChannel();
    }

    @Override
    public String send(Place to, Note note, Place replyTo) throws Exception {
        String replyAddress = replyTo == null ? null : inboxes.get(replyTo).address();
        if (to.kind() == Kind.TOPIC) {
            publish("amq.topic", to.name(), note, replyAddress);
        } else {
            publish("", declare(to), note, replyAddress);
        }
        return note.id();
    }

    @Override
    public void listen(Place at, String selector) throws IOException {
        Map<String, Object> filter = selector == null ? Map.of() : Map.of("x-filter-jms-selector", selector);
        String queue = declare(at);
        boolean topic = at.kind() == Kind.TOPIC;
        if (topic) {
            channel.queueBind(queue, "amq.topic", at.name(), filter);
        }
        Inbox inbox = new Inbox(topic ? "amq.topic." + at.name() : queue, new LinkedBlockingQueue<>());
        inboxes.put(at, inbox);
        channel.basicConsume(
                queue,
                true,
                topic ? Map.of() : filter,
                (tag, delivery) -> inbox.deliveries().add(delivery),
                tag -> {});
    }

    @Override
    public Note receive(Place at) throws Exception {
        last = requireNonNull(inboxes.get(at).deliveries().poll(10, TimeUnit.SECONDS), "no message came");
        BasicProperties properties = last.getProperties();
        Map<String, String> headers = Values.describe(requireNonNullElse(properties.getHeaders(), Map.of()));
        Note note = bodyOf(last.getBody(), properties.getContentType(), headers.get("x-jms-kind"));
        headers.keySet().removeIf(name -> name.startsWith("x-"));
        return note.withProperties(headers)
                .withId(properties.getMessageId())
                .withCorrelationId(properties.getCorrelationId())
                .withPriority(requireNonNullElse(properties.getPriority(), 4))
                .withTimeToLive(Long.parseLong(requireNonNullElse(properties.getExpiration(), "0")));
    }

    @Override
    public void reply(Note note) throws Exception {
        publish("", last.getProperties().getReplyTo(), note, null);
    }

    @Override
    public void reset() throws Exception {
        channel.close();
        openChannel();
    }

    @Override
    public void disconnect() {
        connection.abort();
    }

    private void openChannel() throws IOException {
        channel = connection.createChannel();
        channel.confirmSelect();
    }

    private String declare(Place place) throws IOException {
        return switch (place.kind()) {
            case QUEUE ->
                channel.queueDeclare(place.name(), true, false, false, Map.of("x-max-priority", 9))
                        .getQueue();
            case DIRECT_REPLY -> "amq.rabbitmq.reply-to";
            default -> channel.queueDeclare().getQueue();
        };
    }

    private void publish(String exchange, String key, Note note, String replyTo) throws Exception {
        Map<String, Object> headers = Values.parse(note.properties());
        BasicProperties.Builder properties = new BasicProperties.Builder()
                .deliveryMode(2)
                .messageId(note.id())
                .correlationId(note.correlationId())
                .priority(note.priority())
                .expiration(note.timeToLive() == 0 ? null : Long.toString(note.timeToLive()))
                .replyTo(replyTo);
        byte[] body = switch (note.form()) {
            case "bytes" -> HexFormat.of().parseHex((String) note.body());
            case "map" -> {
                headers.put("x-jms-kind", "map");
                properties.contentType("application/json");
                yield JSON.writeValueAsBytes(Values.parse(note.body()));
            }
            default -> {
                properties.contentType(note.form().equals("json") ? "application/json" : "text/plain");
                yield ((String) note.body()).getBytes(UTF_8);
            }
        };
        channel.basicPublish(exchange, key, properties.headers(headers).build(), body);
        channel.waitForConfirmsOrDie(10_000);
    }

    private static Note bodyOf(byte[] body, String contentType, String kind) throws IOException {
        return switch (requireNonNullElse(contentType, "application/octet-stream")) {
            case "application/octet-stream" -> Note.of("bytes", HexFormat.of().formatHex(body));
            case "text/plain" -> Note.text(new String(body, UTF_8));
            case "application/json" ->
                "string:map".equals(kind)
                        ? Note.of("map", Values.describe(JSON.readValue(body, Map.class)))
                        : Note.of("json", new String(body, UTF_8));
            default -> Note.of(contentType, HexFormat.of().formatHex(body));
        };
    }
}
