package io.turnout.jms.internal.classic;

import io.turnout.jms.internal.url.Option;
import io.turnout.jms.internal.wire.Deadline;
import io.turnout.jms.internal.wire.Link;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A connection's sessions, which start, stop and close together. */
final class OpenSessions {
    private final Set<TurnoutSession> sessions = new LinkedHashSet<>();
    private boolean started;
    private boolean closing;
    private boolean closed;

    synchronized void add(TurnoutSession session) throws JMSException {
        if (closed) {
            session.shutDown();
            throw new IllegalStateException("The connection is closed");
        }
        sessions.add(session);
        if (closing) {
            session.broker.inbox().beginClosing();
        } else if (started) {
            session.broker.inbox().start();
        }
    }

    synchronized void remove(TurnoutSession session) {
        sessions.remove(session);
    }

    synchronized void start() {
        if (!started) {
            started = true;
            sessions.forEach(session -> session.broker.inbox().start());
        }
    }

    void stop() throws IllegalStateException {
        for (TurnoutSession session : snapshot()) {
            session.checkNotListener("stop its own connection");
        }
        synchronized (this) {
            started = false;
            sessions.forEach(session -> session.broker.inbox().stop());
        }
        snapshot().forEach(session -> session.broker.inbox().awaitDeliveries());
    }

    void checkNotCallback() throws IllegalStateException {
        for (TurnoutSession session : snapshot()) {
            session.checkNotCallback("close its own connection");
        }
    }

    /** Running listeners keep the full use of the connection until they have returned. */
    void quiesce(Link link) {
        synchronized (this) {
            closing = true;
            sessions.forEach(session -> session.broker.inbox().beginClosing());
        }
        snapshot().forEach(session -> session.broker.inbox().awaitDeliveries());
        Deadline deadline = link.deadline(Option.CLOSE_TIMEOUT);
        snapshot().forEach(session -> session.broker.sender().awaitCompletions(deadline));
    }

    /** Closes every session without waiting for the broker, and returns them. */
    synchronized List<TurnoutSession> shutDown() {
        closed = true;
        List<TurnoutSession> all = snapshot();
        all.forEach(TurnoutSession::shutDown);
        sessions.clear();
        return all;
    }

    private synchronized List<TurnoutSession> snapshot() {
        return List.copyOf(sessions);
    }
}
