package io.turnout.benchmarks.capacity;

import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import java.io.IOException;

/** One round of churn. Every name and selector in it is new, so whatever the broker remembers of them piles up. */
final class ChurnRound {
    private final BrokerProcess broker;
    private final Relay relay;
    private final int number;
    private final String name;
    private final String selector;

    /** The shared queue outlives the round, and no other round uses it meanwhile. */
    private final String sharedQueue;

    ChurnRound(BrokerProcess broker, Relay relay, int worker, int number) {
        this.broker = broker;
        this.relay = relay;
        this.number = number;
        this.name = "round." + number;
        this.selector = Numbered.PROPERTY + " = " + number;
        this.sharedQueue = "work." + worker;
    }

    void run() throws JMSException, IOException {
        try (Connection connection = broker.factory().createConnection()) {
            connection.setClientID(name);
            connection.start();
            useTemporaries(connection.createSession());
            subscribe(connection.createSession());
            transact(connection.createSession(Session.SESSION_TRANSACTED));
        }
        vanish();
        try (Connection connection = broker.connect()) {
            Session session = connection.createSession();
            Numbered.expect(session.createConsumer(session.createQueue(sharedQueue)), number);
        }
    }

    /** One of each kind is deleted, and one is left to end with the connection. */
    private void useTemporaries(Session session) throws JMSException {
        TemporaryQueue queue = session.createTemporaryQueue();
        echo(session, queue, session.createConsumer(queue));
        queue.delete();
        TemporaryTopic topic = session.createTemporaryTopic();
        echo(session, topic, session.createConsumer(topic, selector));
        topic.delete();
        holdTemporaries(session);
    }

    private void holdTemporaries(Session session) throws JMSException {
        send(session, session.createTemporaryQueue());
        session.createConsumer(session.createTemporaryTopic());
    }

    private void subscribe(Session session) throws JMSException {
        Topic topic = session.createTopic(name);
        echo(session, topic, session.createConsumer(topic));
        echo(session, topic, session.createConsumer(session.createTopic("*." + number), selector));
        echo(session, topic, session.createSharedConsumer(topic, name, selector + " OR kind LIKE 'x%'"));
        session.createDurableConsumer(topic, name, selector, false).close();
        send(session, topic);
        echo(session, topic, session.createDurableConsumer(topic, name, selector, false));
        session.unsubscribe(name);
        Topic common = session.createTopic("common");
        echo(session, common, session.createConsumer(common, selector));
    }

    private void transact(Session session) throws JMSException {
        Queue queue = session.createQueue(sharedQueue);
        MessageConsumer consumer = session.createConsumer(queue, selector);
        send(session, queue);
        session.rollback();
        send(session, queue);
        session.commit();
        Numbered.expect(consumer, number);
        session.rollback();
        Numbered.expect(consumer, number);
        session.commit();
    }

    /** Is cut off once and resumes, then for good, with temporaries, a subscription and a transaction open. */
    private void vanish() throws JMSException, IOException {
        relay.setRefusing(false);
        try (Connection connection = relay.factory().createConnection()) {
            connection.setClientID(name + ".lost");
            connection.start();
            Session session = connection.createSession();
            Queue queue = session.createQueue(sharedQueue);
            holdTemporaries(session);
            session.createConsumer(session.createTopic(name), selector);
            relay.cut();
            send(session, queue);
            Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
            send(transacted, queue);
            Numbered.expect(transacted.createConsumer(queue), number);
            relay.setRefusing(true);
            relay.cut();
        }
    }

    private void echo(Session session, Destination destination, MessageConsumer consumer) throws JMSException {
        try (consumer) {
            send(session, destination);
            Numbered.expect(consumer, number);
        }
    }

    private void send(Session session, Destination destination) throws JMSException {
        try (MessageProducer producer = session.createProducer(destination)) {
            producer.send(Numbered.message(session, number));
        }
    }
}
