package io.turnout.compatibility.frameworks;

import jakarta.jms.JMSException;
import java.util.Locale;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.core.JmsTemplate;

/** A Spring service that answers each request in capitals. */
class Shouter {
    static final String QUEUE = "shout";

    @JmsListener(destination = QUEUE)
    String shout(String text) {
        return text.toUpperCase(Locale.ROOT);
    }

    static String ask(JmsTemplate template, String text) throws JMSException {
        return template.sendAndReceive(QUEUE, session -> session.createTextMessage(text))
                .getBody(String.class);
    }
}
