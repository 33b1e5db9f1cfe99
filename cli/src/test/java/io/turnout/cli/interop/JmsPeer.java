package io.turnout.cli.interop;

import static java.util.Objects.requireNonNull;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Either JMS client. */
final class JmsPeer implements Peer {
    private static final String CONTENT_TYPE = "JMS_AMQP_ContentType";

    private final Map<Place, Destination> destinations = new HashMap<>();
    private final Map<Place, MessageConsumer> consumers = new HashMap<>();
    private final boolean setsContentType;
    private final Connection connection;
    private final Session session;
    private Message last;

    JmsPeer(ConnectionFactory factory, boolean setsContentType) throws JMSException {
        this.setsContentType = setsContentType;
        connection = factory.createConnection("guest", "guest");
        session = connection.createSession();
        connection.start();
    }

    @Override
    public String send(Place to, Note note, Place replyTo) throws JMSException {
        return publish(destination(to), note, destinations.get(replyTo));
    }

    @Override
    public void listen(Place at, String selector) throws JMSException {
        consumers.put(at, session.createConsumer(destination(at), selector));
    }

    @Override
    public Note receive(Place at) throws JMSException {
        last = requireNonNull(consumers.get(at).receive(10_000), "no message came");
        return read(last);
    }

    List<Note> browse(Place queue, String selector) throws JMSException {
        List<Note> notes = new ArrayList<>();
        try (QueueBrowser browser = session.createBrowser(session.createQueue(queue.name()), selector)) {
            for (Enumeration<?> messages = browser.getEnumeration(); messages.hasMoreElements(); ) {
                notes.add(read((Message) messages.nextElement()));
            }
        }
        return notes;
    }

    @Override
    public void reply(Note note) throws JMSException {
        publish(last.getJMSReplyTo(), note, null);
    }

    @Override
    public void reset() throws JMSException {
        for (MessageConsumer consumer : consumers.values()) {
            consumer.close();
        }
        consumers.clear();
    }

    @Override
    public void disconnect() throws JMSException {
        connection.close();
    }

    private Destination destination(Place place) throws JMSException {
        Destination destination = switch (place.kind()) {
            case QUEUE -> session.createQueue(place.name());
            case TOPIC -> session.createTopic(place.name());
            case TEMPORARY_QUEUE -> session.createTemporaryQueue();
            case TEMPORARY_TOPIC -> session.createTemporaryTopic();
            case DIRECT_REPLY -> throw new IllegalArgumentException("JMS has no direct reply-to");
        };
        destinations.put(place, destination);
        return destination;
    }

    private String publish(Destination to, Note note, Destination replyTo) throws JMSException {
        Message message = withBodyOf(note);
        for (Map.Entry<String, Object> property :
                Values.parse(note.properties()).entrySet()) {
            message.setObjectProperty(property.getKey(), property.getValue());
        }
        message.setJMSCorrelationID(note.correlationId());
        message.setJMSReplyTo(replyTo);
        try (MessageProducer producer = session.createProducer(to)) {
            producer.send(message, DeliveryMode.PERSISTENT, note.priority(), note.timeToLive());
        }
        return message.getJMSMessageID();
    }

    private Message withBodyOf(Note note) throws JMSException {
        if (note.form().equals("bytes")) {
            BytesMessage message = session.createBytesMessage();
            message.writeBytes(HexFormat.of().parseHex((String) note.body()));
            return message;
        } else if (note.form().equals("map")) {
            MapMessage message = session.createMapMessage();
            for (Map.Entry<String, Object> entry : Values.parse(note.body()).entrySet()) {
                message.setObject(entry.getKey(), entry.getValue());
            }
            return message;
        }
        TextMessage message = session.createTextMessage((String) note.body());
        if (note.form().equals("json") && setsContentType) {
            message.setStringProperty(CONTENT_TYPE, "application/json");
        }
        return message;
    }

    private static Note read(Message message) throws JMSException {
        Map<String, Object> properties = new HashMap<>();
        for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            properties.put(name, message.getObjectProperty(name));
        }
        properties.keySet().removeAll(List.of("JMSXDeliveryCount", "JMSXUserID"));
        boolean json = properties.remove(CONTENT_TYPE, "application/json");
        if (message instanceof BytesMessage) {
            // Qpid JMS labels bytes as such.
            properties.remove(CONTENT_TYPE, "application/octet-stream");
        }
        long expiration = message.getJMSExpiration();
        return bodyOf(message, json)
                .withProperties(Values.describe(properties))
                .withId(message.getJMSMessageID())
                .withCorrelationId(message.getJMSCorrelationID())
                .withPriority(message.getJMSPriority())
                .withTimeToLive(expiration == 0 ? 0 : expiration - System.currentTimeMillis());
    }

    private static Note bodyOf(Message message, boolean json) throws JMSException {
        if (message instanceof TextMessage text) {
            return Note.of(json ? "json" : "text", text.getText());
        } else if (message instanceof BytesMessage) {
            return Note.of("bytes", HexFormat.of().formatHex(message.getBody(byte[].class)));
        } else if (message instanceof MapMessage) {
            return Note.of("map", Values.describe(message.getBody(Map.class)));
        }
        return Note.of(message.getClass().getSimpleName(), null);
    }
}
