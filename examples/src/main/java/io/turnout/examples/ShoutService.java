package io.turnout.examples;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import java.util.Locale;

/** A plain JMS service, which answers each text in capitals. It knows nothing of who calls it, or in what language. */
final class ShoutService {
    static final String QUEUE = "shout";

    private ShoutService() {}

    /** Serves until the context is closed. */
    static void start(JMSContext context) {
        context.createConsumer(context.createQueue(QUEUE)).setMessageListener(request -> answer(context, request));
    }

    private static void answer(JMSContext context, Message request) {
        try {
            context.createProducer()
                    .setJMSCorrelationID(request.getJMSCorrelationID())
                    .send(request.getJMSReplyTo(), request.getBody(String.class).toUpperCase(Locale.ROOT));
        } catch (JMSException e) {
            throw new JMSRuntimeException("cannot answer a request on '" + QUEUE + "'", e.getErrorCode(), e);
        }
    }
}
