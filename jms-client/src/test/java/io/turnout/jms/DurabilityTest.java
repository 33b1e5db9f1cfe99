package io.turnout.jms;

import static io.turnout.jms.Texts.browse;
import static io.turnout.jms.Texts.describe;
import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.next;
import static io.turnout.jms.Texts.send;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the broker keeps of messages and subscriptions when it restarts. */
class DurabilityTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue queue = broker.newQueue();

    @Test
    void tenPrioritiesOrderABrowserOnAStoppedConnectionAndAConsumer() throws Exception {
        try (Connection connection = broker.connect("")) {
            Session session = connection.createSession();
            MessageProducer producer = session.createProducer(queue);
            for (int priority = 0; priority < 10; priority++) {
                producer.send(session.createTextMessage("" + priority), DeliveryMode.PERSISTENT, priority, 0);
            }
        }
        broker.restart();

        Session stopped =
                broker.closeLater(broker.factory("").createConnection()).createSession();
        String[] highestFirst = "9876543210".split("");
        assertThat(browse(stopped.createBrowser(queue)), contains(highestFirst));
        assertThat(broker.drain(queue), contains(highestFirst));
    }

    @Test
    void aDelayHoldsAndWhatExpiresDuringItIsDropped() throws Exception {
        try (Connection connection = broker.connect("")) {
            Session session = connection.createSession();
            MessageProducer producer = session.createProducer(queue);
            producer.setDeliveryDelay(1500);
            producer.send(session.createTextMessage("expired"), DeliveryMode.PERSISTENT, 4, 100);
            producer.send(session.createTextMessage("delayed"));
        }
        broker.restart();

        MessageConsumer consumer = broker.session(Session.AUTO_ACKNOWLEDGE).createConsumer(queue);
        Message message = next(consumer);
        assertThat(System.currentTimeMillis(), greaterThanOrEqualTo(message.getJMSDeliveryTime()));
        assertThat(describe(message), is("delayed"));
        assertThat(drain(consumer), empty());
    }

    @Test
    void aDurableSubscriptionKeepsItsSelectorAndNoLocalUntilTheyChange() throws Exception {
        Topic topic = broker.newTopic();
        String selector = "JMSPriority = 4";
        try (Connection connection = broker.connect("clientId=app")) {
            connection.createSession().createDurableConsumer(topic, "s", selector, true);
        }
        broker.restart();
        Session own = broker.connect("clientId=app").createSession();
        Session other = broker.session(Session.AUTO_ACKNOWLEDGE);
        send(own, topic, "local");
        other.createProducer(topic).send(other.createTextMessage("unselected"), DeliveryMode.PERSISTENT, 5, 0);
        send(other, topic, "wanted");

        try (MessageConsumer consumer = own.createDurableConsumer(topic, "s", selector, true)) {
            assertThat(drain(consumer), contains("wanted"));
        }
        assertThrows(JMSException.class, () -> own.createSharedDurableConsumer(topic, "s", selector));
        send(other, topic, "for the old terms");
        assertThat(drain(own.createDurableConsumer(topic, "s", selector, false)), empty());
    }
}
