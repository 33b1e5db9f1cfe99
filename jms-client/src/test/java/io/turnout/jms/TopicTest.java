package io.turnout.jms;

import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.nextText;
import static io.turnout.jms.Texts.send;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TopicTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Topic topic = broker.newTopic();

    private static Session sessionOf(String clientId) throws JMSException {
        return broker.connect("clientId=" + clientId).createSession();
    }

    @Test
    void wildcardsSubscribeAndCannotBePublishedTo() throws JMSException {
        Session session = broker.session(Session.AUTO_ACKNOWLEDGE);
        Topic pattern = session.createTopic(topic + ".*");
        MessageConsumer subscriber = session.createConsumer(pattern);
        send(session, session.createTopic(topic + ".eu"), "one word");
        send(session, session.createTopic(topic + ".eu.fr"), "two words");

        assertThat(drain(subscriber), contains("one word"));
        assertThrows(InvalidDestinationException.class, () -> session.createProducer(pattern));
    }

    @Test
    void noLocalLeavesOutTheConnectionsOwnMessages() throws JMSException {
        Session session = broker.session(Session.AUTO_ACKNOWLEDGE);
        MessageConsumer subscriber = session.createConsumer(topic, null, true);
        send(session, topic, "mine");
        send(broker.session(Session.AUTO_ACKNOWLEDGE), topic, "theirs");

        assertThat(drain(subscriber), contains("theirs"));
    }

    @Test
    void aDurableSubscriptionKeepsMessagesUntilItIsUnsubscribed() throws JMSException {
        Session session = sessionOf("keeper");
        session.createDurableConsumer(topic, "s").close();
        send(session, topic, "while away");

        MessageConsumer back = session.createDurableConsumer(topic, "s");
        assertThat(drain(back), contains("while away"));
        assertThrows(JMSException.class, () -> session.createDurableConsumer(topic, "s"));
        assertThrows(JMSException.class, () -> session.unsubscribe("s"));
        back.close();
        session.unsubscribe("s");
        assertThrows(InvalidDestinationException.class, () -> session.unsubscribe("s"));
    }

    @Test
    void aDurableSubscriberThatKeepsReconnectingLeavesNothingBehind() throws JMSException {
        List<String> before = broker.topology();
        List<String> subscribed = null;
        for (int visit = 0; visit < 100; visit++) {
            try (Connection connection = broker.connect("clientId=visitor")) {
                connection.createSession().createDurableConsumer(topic, "s", "a = 1 OR b = 'x'", false);
            }
            subscribed = subscribed == null ? broker.topology() : subscribed;
            assertThat(broker.topology(), allOf(is(subscribed), not(before)));
        }

        sessionOf("visitor").unsubscribe("s");

        assertThat(broker.topology(), is(before));
    }

    @Test
    void theConsumersOfASharedSubscriptionSplitItsMessages() throws JMSException {
        Session session = broker.connect("prefetch=0").createSession();
        MessageConsumer first = session.createSharedConsumer(topic, "shared");
        MessageConsumer second = broker.session(Session.AUTO_ACKNOWLEDGE).createSharedConsumer(topic, "shared");
        send(session, topic, "a", "b");

        assertThat(nextText(first), is("a"));
        assertThat(drain(second), contains("b"));
        assertThrows(JMSException.class, () -> session.createSharedConsumer(topic, "shared", "other = 1"));
    }

    @Test
    void aSharedConsumerThatIsFirstReadLateStillGetsTheNextTurn() throws JMSException {
        Session session = broker.session(Session.AUTO_ACKNOWLEDGE);
        MessageConsumer first = session.createSharedConsumer(topic, "turns");
        MessageConsumer second = session.createSharedConsumer(topic, "turns");
        send(session, topic, "a");
        assertThat(drain(first), contains("a"));
        assertThat(drain(second), empty());

        send(session, topic, "b", "c", "d");

        assertThat(drain(second), contains("b", "d"));
        assertThat(drain(first), contains("c"));
    }

    @Test
    void onlyASharedDurableSubscriptionWorksWithoutAClientId() throws JMSException {
        Session session = broker.session(Session.AUTO_ACKNOWLEDGE);
        session.createSharedDurableConsumer(topic, "anonymous").close();
        send(session, topic, "kept");

        assertThat(drain(session.createSharedDurableConsumer(topic, "anonymous")), contains("kept"));
        assertThrows(IllegalStateException.class, () -> session.createDurableConsumer(topic, "mine"));
    }

    @Test
    void aClientIdBelongsToOneConnectionAtATime() throws JMSException {
        Connection first = broker.connect("clientId=only");
        Connection second = broker.closeLater(broker.factory("").createConnection());

        assertThrows(InvalidClientIDException.class, () -> broker.connect("clientId=only"));
        assertThrows(InvalidClientIDException.class, () -> second.setClientID("only"));
        assertThrows(IllegalStateException.class, () -> first.setClientID("another"));
        first.close();
        second.setClientID("only");
        assertThat(second.getClientID(), is("only"));
    }
}
