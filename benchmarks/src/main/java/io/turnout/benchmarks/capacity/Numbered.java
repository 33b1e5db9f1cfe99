package io.turnout.benchmarks.capacity;

import io.turnout.benchmarks.load.Payload;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Messages of 1 KiB that carry a number, so that each can be accounted for. */
final class Numbered {
    static final String PROPERTY = "n";
    static final Duration PATIENCE = Duration.ofMinutes(1);

    private Numbered() {}

    static Message message(Session session, int number) throws JMSException {
        Message message = Payload.KIBIBYTE.newMessage(session);
        message.setIntProperty(PROPERTY, number);
        return message;
    }

    /** Reads the body, to see that it is whole, and returns the number. */
    static int numberOf(@Nullable Message message) throws JMSException {
        if (message == null) {
            throw new JMSException("a message that was due did not arrive");
        }
        Payload.KIBIBYTE.read((BytesMessage) message, Payload.KIBIBYTE.newBuffer());
        return message.getIntProperty(PROPERTY);
    }

    static void expect(MessageConsumer consumer, int number) throws JMSException {
        expect(consumer, number, PATIENCE);
    }

    static void expect(MessageConsumer consumer, int number, Duration patience) throws JMSException {
        int received = numberOf(consumer.receive(patience.toMillis()));
        if (received != number) {
            throw new JMSException("message " + received + " arrived where " + number + " was due");
        }
    }

    static void expectNoMore(MessageConsumer consumer) throws JMSException {
        Message extra = consumer.receiveNoWait();
        if (extra != null) {
            throw new JMSException("message " + numberOf(extra) + " arrived after the last that was due");
        }
    }
}
