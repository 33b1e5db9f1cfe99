package io.turnout.jms;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.notNullValue;

import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Sends and reads text messages. */
final class Texts {
    static final long PATIENCE_MILLIS = 20_000;

    private Texts() {}

    static void send(Session session, Destination to, String... texts) throws JMSException {
        try (MessageProducer producer = session.createProducer(to)) {
            for (String text : texts) {
                producer.send(session.createTextMessage(text));
            }
        }
    }

    static void sendWith(Session session, Destination to, String text, Map<String, Object> properties)
            throws JMSException {
        Message message = session.createTextMessage(text);
        for (Map.Entry<String, Object> property : properties.entrySet()) {
            message.setObjectProperty(property.getKey(), property.getValue());
        }
        try (MessageProducer producer = session.createProducer(to)) {
            producer.send(message);
        }
    }

    static Message next(MessageConsumer consumer) throws JMSException {
        Message message = consumer.receive(PATIENCE_MILLIS);
        assertThat("a message arrives", message, notNullValue());
        return message;
    }

    static String nextText(MessageConsumer consumer) throws JMSException {
        return next(consumer).getBody(String.class);
    }

    /** Everything that is waiting, each as {@link #describe} gives it. */
    static List<String> drain(MessageConsumer consumer) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
            texts.add(describe(message));
        }
        return texts;
    }

    /** The text, with "#" and the delivery count after it if the message has been delivered before. */
    static String describe(Message message) throws JMSException {
        int count = message.getIntProperty("JMSXDeliveryCount");
        assertThat("the flag agrees with the count", message.getJMSRedelivered(), is(count > 1));
        return message.getBody(String.class) + (count > 1 ? "#" + count : "");
    }

    static List<String> browse(QueueBrowser browser) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Enumeration<?> messages = browser.getEnumeration(); messages.hasMoreElements(); ) {
            texts.add(((Message) messages.nextElement()).getBody(String.class));
        }
        return texts;
    }

    static String[] numbered(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toArray(String[]::new);
    }
}
