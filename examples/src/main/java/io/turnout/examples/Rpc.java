package io.turnout.examples;

import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.util.Map;
import java.util.TreeMap;

/** A caller says where replies should go, and tells them apart by correlation ID, so calls can overlap. */
final class Rpc {
    private static final Map<String, String> CALLS = new TreeMap<>(Map.of("call-1", "hello", "call-2", "goodbye"));

    private Rpc() {}

    static void run(String url) throws JMSException {
        TurnoutConnectionFactory factory = new TurnoutConnectionFactory(url);
        try (JMSContext caller = factory.createContext();
                JMSContext service = factory.createContext()) {
            ShoutService.start(service);

            Queue replyQueue = caller.createTemporaryQueue();
            CALLS.forEach((id, text) -> caller.createProducer()
                    .setJMSReplyTo(replyQueue)
                    .setJMSCorrelationID(id)
                    .send(caller.createQueue(ShoutService.QUEUE), text));

            JMSConsumer replies = caller.createConsumer(replyQueue);
            for (int i = 0; i < CALLS.size(); i++) {
                Message reply = replies.receive();
                String id = reply.getJMSCorrelationID();
                System.out.println(id + ": " + CALLS.get(id) + " -> " + reply.getBody(String.class));
            }
        }
    }
}
