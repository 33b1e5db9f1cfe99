package io.turnout.benchmarks.scenario;

import io.turnout.benchmarks.load.Payload;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/** A producer with its session and payload. Every send makes a new message, as an application's would. */
record Sender(Session session, MessageProducer producer, Payload payload) {
    static final String QUEUE = "bench.queue";
    private static final String TOPIC = "bench.topic";

    static Destination queue(Session session) throws JMSException {
        return session.createQueue(QUEUE);
    }

    static Destination topic(Session session) throws JMSException {
        return session.createTopic(TOPIC);
    }

    static Sender toQueue(Session session, Payload payload, int deliveryMode) throws JMSException {
        return to(queue(session), session, payload, deliveryMode);
    }

    static Sender toTopic(Session session, Payload payload, int deliveryMode) throws JMSException {
        return to(topic(session), session, payload, deliveryMode);
    }

    private static Sender to(Destination destination, Session session, Payload payload, int deliveryMode)
            throws JMSException {
        MessageProducer producer = session.createProducer(destination);
        producer.setDeliveryMode(deliveryMode);
        return new Sender(session, producer, payload);
    }

    Message newMessage() throws JMSException {
        return payload.newMessage(session);
    }

    void send() throws JMSException {
        producer.send(newMessage());
    }
}
