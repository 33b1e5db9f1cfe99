package io.turnout.benchmarks.capacity;

import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends persistent messages with a bounded number of them awaiting confirmation. */
final class Pipeline implements CompletionListener {
    private static final int IN_FLIGHT = 2000;

    private final MessageProducer producer;
    private final Semaphore permits = new Semaphore(IN_FLIGHT);
    private volatile @Nullable Exception failure;

    Pipeline(Session session) throws JMSException {
        producer = session.createProducer(null);
    }

    /** For the priority and the delay of later sends. */
    MessageProducer producer() {
        return producer;
    }

    void send(Destination destination, Message message) throws Exception {
        acquire(1);
        producer.send(destination, message, this);
    }

    void awaitConfirms() throws Exception {
        acquire(IN_FLIGHT);
        permits.release(IN_FLIGHT);
    }

    @Override
    public void onCompletion(Message message) {
        permits.release();
    }

    @Override
    public void onException(Message message, Exception cause) {
        failure = cause;
        permits.release();
    }

    private void acquire(int count) throws Exception {
        if (!permits.tryAcquire(count, Numbered.PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new JMSException("sends went unconfirmed for " + Numbered.PATIENCE.toSeconds() + " s");
        }
        Exception cause = failure;
        if (cause != null) {
            throw cause;
        }
    }
}
