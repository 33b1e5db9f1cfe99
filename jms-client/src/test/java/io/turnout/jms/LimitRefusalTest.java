package io.turnout.jms;

import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.send;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.Connection;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

class LimitRefusalTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker(config -> config.memoryBytes(3 << 20)
            .objectMemoryBytes(4 << 20)
            .maxHeaderBytes(2000)
            .maxSelectorDepth(2)
            .maxTransactionBytes(10_000));

    private final Queue queue = broker.newQueue();

    @Test
    void largePropertiesAreRefusedAndTheSessionGoesOn() throws JMSException {
        Session session = broker.connect("failover=false").createSession();
        Message message = session.createTextMessage("x".repeat(300_000));
        message.setStringProperty("large", "x".repeat(300_000));

        assertRefused(() -> session.createProducer(queue).send(message), "max-header-size");

        send(session, queue, "small");
        assertThat(broker.drain(queue), contains("small"));
    }

    @Test
    void aBodyThatThereIsNoMemoryForIsRefusedAndTheSessionGoesOn() throws JMSException {
        Session session = broker.connect("failover=false").createSession();

        assertRefused(() -> send(session, queue, "x".repeat(2 << 20)), "raise memory");

        send(session, queue, "small");
        assertThat(broker.drain(queue), contains("small"));
    }

    @Test
    void aLargeTransactionIsRefusedAndTheNextCommits() throws JMSException {
        Session session = broker.session(Session.SESSION_TRANSACTED);

        assertRefused(
                () -> {
                    send(session, queue, "x".repeat(6000), "x".repeat(6000));
                    session.commit();
                },
                "max-transaction-size");

        session.rollback();
        send(session, queue, "small");
        session.commit();
        assertThat(broker.drain(queue), contains("small"));
    }

    @Test
    void aDeepSelectorIsInvalid() throws JMSException {
        Session session = broker.session(Session.AUTO_ACKNOWLEDGE);

        JMSException refusal =
                assertThrows(InvalidSelectorException.class, () -> session.createConsumer(queue, "(((a = 1)))"));

        assertThat(refusal.getMessage(), containsString("max-selector-depth"));
    }

    @Test
    void theLongestSelectorWorksOnATopicAndALongerOneIsRefused() throws JMSException {
        Session session = broker.connect("failover=false").createSession();
        Topic topic = broker.newTopic();
        String longest = "a IS NULL" + " ".repeat(65_536 - 9);

        MessageConsumer subscriber = session.createConsumer(topic, longest);
        send(session, topic, "selected");

        assertThat(drain(subscriber), contains("selected"));
        assertRefused(() -> session.createConsumer(topic, longest + " "), "max-selector-length");
    }

    @Test
    void leakedSessionsAndConsumersAreRefusedAndTheConnectionGoesOn() throws JMSException {
        Connection connection = broker.connect("failover=false");
        Session session = connection.createSession();
        MessageConsumer consumer = session.createConsumer(queue);
        Queue other = broker.newQueue();
        session.createConsumer(other);

        assertRefused(repeatedly(connection::createSession), "object-memory");
        assertRefused(repeatedly(() -> session.createConsumer(other)), "object-memory");

        send(session, queue, "small");
        assertThat(drain(consumer), contains("small"));
    }

    private static Executable repeatedly(Executable leak) {
        return () -> {
            for (int i = 0; i < 1000; i++) {
                leak.execute();
            }
        };
    }

    private static void assertRefused(Executable attempt, String key) {
        assertThat(assertThrows(JMSException.class, attempt).getMessage(), containsString(key));
    }
}
