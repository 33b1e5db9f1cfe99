package io.turnout.jms;

import static io.turnout.jms.Texts.describe;
import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.next;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeadLetterTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker(config -> config.maxDeliveries(2));

    private final Topic topic = broker.newTopic();

    private static void failTwice(Session session, MessageConsumer consumer, Destination to) throws JMSException {
        session.createProducer(to).send(session.createTextMessage("poison"), DeliveryMode.PERSISTENT, 4, 600_000);
        session.commit();
        for (String expected : List.of("poison", "poison#2")) {
            assertThat(describe(next(consumer)), is(expected));
            session.rollback();
        }
        assertThat(drain(consumer), empty());
    }

    private static void assertDead(Session session, String name, Destination origin) throws JMSException {
        Message dead = next(session.createConsumer(session.createQueue(name)));
        assertThat(describe(dead), is("poison"));
        assertThat(dead.getJMSDestination(), is(origin));
        assertThat(dead.getJMSExpiration(), is(0L));
        assertThat(dead.getStringProperty("JMSXUserID"), is("guest"));
        session.commit();
    }

    @Test
    void eachKindOfSubscriptionHasItsDeadLetterQueue() throws JMSException {
        Session session = broker.connect("clientId=app").createSession(Session.SESSION_TRANSACTED);
        try (MessageConsumer consumer = session.createDurableConsumer(topic, "s")) {
            failTwice(session, consumer, topic);
        }
        assertDead(session, "DLQ.amq.durable.app/s", topic);
        try (MessageConsumer consumer = session.createSharedConsumer(topic, "s")) {
            failTwice(session, consumer, topic);
        }
        assertDead(session, "DLQ.amq.shared.app/s", topic);
        failTwice(session, session.createConsumer(session.createTopic(topic + ".#")), topic);
        assertDead(session, "DLQ." + topic + ".#", topic);
    }

    @Test
    void temporaryDestinationsShareADeadLetterQueue() throws JMSException {
        Session session = broker.session(Session.SESSION_TRANSACTED);
        for (Destination temporary : List.of(session.createTemporaryQueue(), session.createTemporaryTopic())) {
            failTwice(session, session.createConsumer(temporary), temporary);
        }

        assertThat(broker.drain(session.createQueue("DLQ.amq.temporary")), contains("poison", "poison"));
    }

    @Test
    void aDeadLetterStaysHoweverOftenItFailsAndCanBeSentBack() throws JMSException {
        Session session = broker.session(Session.SESSION_TRANSACTED);
        Queue queue = broker.newQueue();
        MessageConsumer consumer = session.createConsumer(queue);
        failTwice(session, consumer, queue);
        MessageConsumer undertaker = session.createConsumer(session.createQueue("DLQ." + queue));
        for (int attempt = 0; attempt < 3; attempt++) {
            next(undertaker);
            session.rollback();
        }
        session.createProducer(queue).send(next(undertaker));
        session.commit();

        assertThat(drain(consumer), contains("poison"));
    }
}
