package io.turnout.benchmarks.load;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.Random;

/** A body of random bytes. */
public final class Payload {
    public static final Payload SMALL = new Payload(256);
    public static final Payload KIBIBYTE = new Payload(1024);

    private final byte[] bytes;

    public Payload(int size) {
        bytes = new byte[size];
        new Random(size).nextBytes(bytes);
    }

    public BytesMessage newMessage(Session session) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(bytes);
        return message;
    }

    /** One byte longer than the body, so that a longer body shows. */
    public byte[] newBuffer() {
        return new byte[bytes.length + 1];
    }

    /** Reads the body as an application would, so that a provider gains nothing by decoding lazily. */
    public void read(BytesMessage message, byte[] buffer) throws JMSException {
        if (message.readBytes(buffer) != bytes.length) {
            throw new JMSException("sent " + bytes.length + " bytes and received " + message.getBodyLength());
        }
    }
}
