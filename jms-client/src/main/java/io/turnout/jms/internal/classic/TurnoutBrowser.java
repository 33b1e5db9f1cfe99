package io.turnout.jms.internal.classic;

import io.turnout.jms.internal.session.Feed;
import io.turnout.jms.internal.session.Source;
import io.turnout.jms.internal.wire.Deadline;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import java.util.Enumeration;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Looks at a queue's waiting messages. Each enumeration is a cursor on the broker until its end is reached. */
final class TurnoutBrowser implements QueueBrowser {
    private final TurnoutSession session;
    private final Source source;
    private final Set<Cursor> cursors = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    TurnoutBrowser(TurnoutSession session, Source source) throws JMSException {
        this.session = session;
        this.source = source;
        // A queue that cannot be browsed is refused now. The cursor has no credit, so nothing is fetched.
        new Cursor().close();
    }

    private void checkOpen() throws IllegalStateException {
        session.checkOpen();
        if (closed) {
            throw new IllegalStateException("The browser is closed");
        }
    }

    @Override
    public Queue getQueue() throws JMSException {
        checkOpen();
        return (Queue) source.destination();
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        checkOpen();
        return source.selector();
    }

    @Override
    public Enumeration<Message> getEnumeration() throws JMSException {
        checkOpen();
        return new Cursor();
    }

    @Override
    public void close() {
        closed = true;
        cursors.forEach(Cursor::close);
    }

    @SuppressWarnings("JdkObsolete") // QueueBrowser returns an Enumeration.
    private final class Cursor implements Enumeration<Message> {
        private final Feed feed;
        private @Nullable Message next;

        Cursor() throws JMSException {
            feed = session.broker.inbox().open(source);
            cursors.add(this);
        }

        @Override
        public boolean hasMoreElements() {
            if (next == null) {
                try {
                    next = session.handover.receive(feed, Deadline.inMillis(0), message -> message);
                } catch (JMSException e) {
                    throw new JMSRuntimeException(e.getMessage(), e.getErrorCode(), e);
                }
                if (next == null) {
                    close();
                }
            }
            return next != null;
        }

        @Override
        public Message nextElement() {
            Message message = hasMoreElements() ? next : null;
            if (message == null) {
                throw new NoSuchElementException("The browser has shown every message of " + source.destination());
            }
            next = null;
            return message;
        }

        void close() {
            cursors.remove(this);
            session.broker.inbox().close(feed);
        }
    }
}
