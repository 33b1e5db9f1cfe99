package io.turnout.compatibility.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Numbered messages of every kind, and what each must look like on any provider. */
final class Mixed {
    /** A class that the importer is not given. */
    record Stranger(int number) implements Serializable {}

    private static final List<String> PROPERTIES =
            List.of("n", "text", "flag", "small", "large", "ratio", "JMSXGroupID");
    private static final long DAY = 86_400_000;

    private Mixed() {}

    /** Returns the description of what it sent. */
    static String send(int n, Session session, MessageProducer producer, Queue replyQueue, Topic replyTopic)
            throws JMSException {
        Message message = withBody(n, session);
        message.setIntProperty("n", n);
        message.setStringProperty("text", "größe " + n);
        message.setBooleanProperty("flag", n % 2 == 0);
        message.setByteProperty("small", (byte) n);
        message.setLongProperty("large", Long.MAX_VALUE - n);
        message.setDoubleProperty("ratio", n / 7.0);
        if (n % 5 == 0) {
            message.setJMSCorrelationID("request-" + n);
            message.setJMSType("type-" + n % 3);
            message.setJMSReplyTo(n % 10 == 0 ? replyQueue : replyTopic);
        }
        if (n % 11 == 0) {
            message.setStringProperty("JMSXGroupID", "group-" + n % 4);
        }
        int mode = n % 13 == 0 ? DeliveryMode.NON_PERSISTENT : DeliveryMode.PERSISTENT;
        producer.send(message, mode, n % 7 == 0 ? n % 10 : Message.DEFAULT_PRIORITY, n % 4 == 0 ? DAY : 0);
        return describe(message);
    }

    private static Message withBody(int n, Session session) throws JMSException {
        return switch (n % 6) {
            case 0 -> session.createTextMessage(n % 600 == 0 ? null : "text ✓ " + n);
            case 1 -> {
                BytesMessage bytes = session.createBytesMessage();
                // Some are past the size at which Artemis streams a body.
                bytes.writeBytes(
                        ("bytes " + n).repeat(n % 6000 == 1 ? 40_000 : 1).getBytes(UTF_8));
                yield bytes;
            }
            case 2 -> {
                MapMessage map = session.createMapMessage();
                map.setShort("short", (short) n);
                map.setString("string", "map " + n);
                map.setBytes("bytes", new byte[] {(byte) n, -1});
                yield map;
            }
            case 3 -> {
                StreamMessage stream = session.createStreamMessage();
                stream.writeChar('x');
                stream.writeFloat(n / 4f);
                yield stream;
            }
            case 4 -> session.createObjectMessage(new Order(n, "tea"));
            default -> session.createMessage();
        };
    }

    static String describe(Message message) throws JMSException {
        List<Object> parts = new ArrayList<>(Arrays.asList(
                message.getJMSMessageID(),
                message.getJMSTimestamp(),
                message.getJMSExpiration(),
                message.getJMSPriority(),
                message.getJMSDeliveryMode(),
                message.getJMSCorrelationID(),
                message.getJMSType(),
                ((Queue) message.getJMSDestination()).getQueueName(),
                replyTo(message),
                body(message)));
        for (String name : PROPERTIES) {
            parts.add(typed(message.getObjectProperty(name)));
        }
        return parts.toString();
    }

    private static String replyTo(Message message) throws JMSException {
        if (message.getJMSReplyTo() == null) {
            return null;
        }
        return message.getIntProperty("n") % 10 == 0
                ? ((Queue) message.getJMSReplyTo()).getQueueName()
                : ((Topic) message.getJMSReplyTo()).getTopicName();
    }

    private static String body(Message message) throws JMSException {
        if (message instanceof TextMessage text) {
            return "text " + text.getText();
        } else if (message instanceof BytesMessage bytes) {
            bytes.reset();
            byte[] body = new byte[(int) bytes.getBodyLength()];
            bytes.readBytes(body);
            return typed(body);
        } else if (message instanceof MapMessage map) {
            return typed(map.getObject("short")) + typed(map.getObject("string")) + typed(map.getObject("bytes"));
        } else if (message instanceof StreamMessage stream) {
            stream.reset();
            return typed(stream.readObject()) + typed(stream.readObject());
        }
        return message instanceof ObjectMessage object ? typed(object.getObject()) : "none";
    }

    private static String typed(Object value) {
        if (value instanceof byte[] bytes) {
            return bytes.length + " bytes " + Arrays.hashCode(bytes);
        }
        return value == null ? "null" : value.getClass().getSimpleName() + " " + value;
    }
}
