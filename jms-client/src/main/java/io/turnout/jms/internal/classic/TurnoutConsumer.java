package io.turnout.jms.internal.classic;

import io.turnout.jms.internal.session.Feed;
import io.turnout.jms.internal.session.Source;
import io.turnout.jms.internal.wire.Deadline;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.jms.QueueReceiver;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import org.jspecify.annotations.Nullable;

/** A message consumer, queue receiver and topic subscriber. */
public final class TurnoutConsumer implements MessageConsumer, QueueReceiver, TopicSubscriber {
    /** A timeout that has already passed. */
    public static final long NO_WAIT = -1;

    private final TurnoutSession session;
    private final Source source;
    private final Feed feed;
    private volatile @Nullable MessageListener listener;
    private volatile boolean closed;

    TurnoutConsumer(TurnoutSession session, Source source) throws JMSException {
        this.session = session;
        this.source = source;
        this.feed = session.broker.inbox().open(source);
    }

    private void checkOpen() throws IllegalStateException {
        session.checkOpen();
        if (closed) {
            throw new IllegalStateException("The consumer is closed");
        }
    }

    private Source source() throws IllegalStateException {
        checkOpen();
        return source;
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        return source().selector();
    }

    @Override
    public boolean getNoLocal() throws JMSException {
        return source().noLocal();
    }

    @Override
    public @Nullable Queue getQueue() throws JMSException {
        return source().destination() instanceof Queue queue ? queue : null;
    }

    @Override
    public @Nullable Topic getTopic() throws JMSException {
        return source().destination() instanceof Topic topic ? topic : null;
    }

    @Override
    public @Nullable MessageListener getMessageListener() throws JMSException {
        checkOpen();
        return listener;
    }

    @Override
    public void setMessageListener(@Nullable MessageListener listener) throws JMSException {
        checkOpen();
        session.checkMayListen();
        this.listener = listener;
        session.broker.inbox().listen(feed, listener == null ? null : session.handover.to(listener));
    }

    @Override
    public @Nullable Message receive() throws JMSException {
        return receive(0);
    }

    @Override
    public @Nullable Message receive(long timeout) throws JMSException {
        return read(timeout, message -> message);
    }

    @Override
    public @Nullable Message receiveNoWait() throws JMSException {
        return receive(NO_WAIT);
    }

    public <T> @Nullable T receiveBody(Class<T> type, long timeout) throws JMSException {
        return read(timeout, message -> {
            T body = message.getBody(type);
            if (body == null) {
                throw new MessageFormatException("The next message has no body. Use receive to take it");
            }
            return body;
        });
    }

    private <T> @Nullable T read(long timeout, Handover.Reader<T> reader) throws JMSException {
        checkOpen();
        if (listener != null) {
            throw new IllegalStateException("A consumer with a MessageListener cannot also be asked for messages");
        }
        Deadline deadline = timeout == 0 ? Deadline.never() : Deadline.inMillis(Math.max(0, timeout));
        return session.handover.receive(feed, deadline, reader);
    }

    @Override
    public void close() {
        session.broker.inbox().close(feed);
        closed = true;
    }
}
