package io.turnout.habits;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.notNullValue;

import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

/** Runs a class's tests on each provider that it names, with a fresh connection for each test. */
abstract class HabitFixture {
    private static final long PATIENCE_MILLIS = 20_000;

    private static Provider.Running running;

    @Parameter
    Provider provider;

    Connection connection;
    Session session;

    @BeforeParameterizedClassInvocation
    static void startBroker(Provider provider, @TempDir Path data) throws Exception {
        running = provider.start(data);
    }

    @AfterParameterizedClassInvocation(injectArguments = false)
    static void stopBroker() throws Exception {
        running.broker().close();
    }

    @BeforeEach
    void connect() throws JMSException {
        connection = running.factory().createConnection();
        connection.start();
        session = newSession(Session.AUTO_ACKNOWLEDGE);
    }

    @AfterEach
    void disconnect() throws JMSException {
        connection.close();
    }

    Session newSession(int mode) throws JMSException {
        return connection.createSession(mode == Session.SESSION_TRANSACTED, mode);
    }

    MessageConsumer consumerOf(String queue) throws JMSException {
        Session own = newSession(Session.AUTO_ACKNOWLEDGE);
        return own.createConsumer(own.createQueue(queue));
    }

    void send(String queue, String text, Map<String, Object> properties) throws JMSException {
        send(session, session.createQueue(queue), text, properties);
    }

    static void send(Session via, Destination to, String text, Map<String, Object> properties) throws JMSException {
        try (MessageProducer producer = via.createProducer(to)) {
            producer.send(message(via, text, properties));
        }
    }

    static Message message(Session via, String text, Map<String, Object> properties) throws JMSException {
        Message message = via.createTextMessage(text);
        for (Map.Entry<String, Object> property : properties.entrySet()) {
            message.setObjectProperty(property.getKey(), property.getValue());
        }
        return message;
    }

    static TextMessage next(MessageConsumer consumer) throws JMSException {
        Message message = consumer.receive(PATIENCE_MILLIS);
        assertThat("a message arrives", message, notNullValue());
        return (TextMessage) message;
    }

    /** The texts that come before "end", which a test sends last so that it need not wait to see what is missing. */
    static List<String> untilEnd(MessageConsumer consumer) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (String text = next(consumer).getText();
                !text.equals("end");
                text = next(consumer).getText()) {
            texts.add(text);
        }
        return texts;
    }

    /** Only the one that is acknowledged stays away. */
    void checkIndividualAcknowledgement(int mode) throws JMSException {
        for (String text : List.of("a", "b", "c", "end")) {
            send("individual", text, Map.of());
        }
        try (Session individual = newSession(mode)) {
            MessageConsumer consumer = individual.createConsumer(individual.createQueue("individual"));
            next(consumer);
            Message second = next(consumer);
            next(consumer);
            second.acknowledge();
        }
        assertThat(untilEnd(consumerOf("individual")), contains("a", "c"));
    }

    /** A group stays with its consumer, even beside a preferred one, until it is closed. */
    void checkClosingAGroup(String preferring) throws JMSException {
        Session acknowledging = newSession(Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer owner = acknowledging.createConsumer(session.createQueue("groups"));
        send("groups", "first", Map.of("JMSXGroupID", "g"));
        assertThat(next(owner).getText(), is("first"));
        MessageConsumer preferred = consumerOf("groups?" + preferring);
        preferred.receiveNoWait();

        send("groups", "last", Map.of("JMSXGroupID", "g", "JMSXGroupSeq", -1));
        TextMessage last = next(owner);
        assertThat(last.getText(), is("last"));
        last.acknowledge();
        send("groups", "anew", Map.of("JMSXGroupID", "g"));
        assertThat(next(preferred).getText(), is("anew"));
    }

    /** The first consumer gets everything, and the second takes over when it closes. */
    void checkExclusiveConsumers(String queue) throws JMSException {
        send(queue, "end", Map.of());
        MessageConsumer first = consumerOf(queue);
        next(first);
        MessageConsumer second = consumerOf(queue);
        second.receiveNoWait();
        for (String text : List.of("a", "b", "c", "d", "end")) {
            send(queue, text, Map.of());
        }
        assertThat(untilEnd(first), contains("a", "b", "c", "d"));

        first.close();
        send(queue, "e", Map.of());
        assertThat(next(second).getText(), is("e"));
    }
}
