package io.turnout.jms.internal.session;

import io.turnout.internal.amqp.TurnoutMethod.Push;
import io.turnout.jms.internal.url.Option;
import io.turnout.jms.internal.wire.Answer;
import io.turnout.jms.internal.wire.Call;
import io.turnout.jms.internal.wire.Deadline;
import io.turnout.jms.internal.wire.Delivery;
import io.turnout.jms.internal.wire.Log;
import io.turnout.jms.internal.wire.WireChannel;
import jakarta.jms.JMSException;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Calls a session's listeners one at a time, borrowing a pooled thread only while there is something to deliver. */
public final class Dispatcher {
    private record Adopted(Delivery delivery, Feed feed) {}

    private final Inbox inbox;
    private final Executor workers;
    private final Queue<Feed> ready = new ArrayDeque<>(1);
    private final Queue<Adopted> adopted = new ArrayDeque<>(0);
    private @Nullable ClassLoader loader;
    private boolean running;

    Dispatcher(Inbox inbox, Executor workers) {
        this.inbox = inbox;
        this.workers = workers;
    }

    void adoptContextLoader() {
        loader = Thread.currentThread().getContextClassLoader();
    }

    /** With the inbox's monitor held. Feeds take turns, a message each. */
    void offer(Feed feed) {
        if (!feed.ready && isDue(feed)) {
            feed.ready = true;
            ready.add(feed);
            if (!running) {
                running = true;
                ClassLoader application = loader;
                workers.execute(() -> ContextLoader.run(application, this::deliverAll));
            }
        }
    }

    private boolean isDue(Feed feed) {
        return feed.handler != null && !feed.isEmpty() && inbox.mayDeliver(feed);
    }

    private void deliverAll() {
        for (Turn turn = next(); turn != null; turn = next()) {
            deliver(turn);
            // A listener that interrupted itself must not disturb the next.
            Thread.interrupted();
        }
    }

    private @Nullable Turn next() {
        synchronized (inbox) {
            for (Feed feed = ready.poll(); feed != null; feed = ready.poll()) {
                feed.ready = false;
                Turn turn = isDue(feed) ? inbox.settlement.begin(feed, feed.handler) : null;
                offer(feed);
                if (turn != null) {
                    return turn;
                }
            }
            running = false;
            return null;
        }
    }

    private void deliver(Turn turn) {
        Turn.Outcome outcome = Turn.Outcome.FAILED;
        try {
            outcome = Objects.requireNonNull(turn.handler).handle(turn);
        } catch (Throwable e) {
            Log.LISTENER
                    .logger()
                    .log(Level.WARNING, () -> "A listener of " + turn.source().name() + " threw an exception", e);
        }
        inbox.settlement.finish(turn, outcome);
    }

    /**
     * Takes over a delivery from another session of the connection, so that it is settled with this session's work.
     * Does nothing if the wire has been lost, since the broker then delivers it again.
     */
    public void adopt(Turn turn) throws JMSException {
        Deadline deadline = inbox.link.deadline(Option.REQUEST_TIMEOUT);
        WireChannel via;
        Call call;
        synchronized (inbox) {
            via = inbox.awaitChannel(deadline);
            if (!turn.channel().isAlive()) {
                return;
            }
            call = via.call("adopt", Map.of("channel", turn.channel().number(), "tag", turn.tag()));
        }
        Answer answer = call.await(deadline);
        if (answer.isLost()) {
            return;
        }
        Push old = turn.delivery.push();
        Push push = new Push(
                old.consumer(),
                answer.orThrow().number("tag"),
                old.messageId(),
                old.deliveryCount(),
                old.redelivered(),
                old.exchange(),
                old.routingKey(),
                old.annotations());
        synchronized (inbox) {
            adopted.add(
                    new Adopted(new Delivery(via, push, turn.delivery.properties(), turn.delivery.body()), turn.feed));
        }
    }

    /** Delivers what has been adopted, on the caller's thread. */
    public void deliverAdopted(Feed.Handler handler) {
        for (Turn turn = nextAdopted(handler); turn != null; turn = nextAdopted(handler)) {
            deliver(turn);
        }
    }

    private @Nullable Turn nextAdopted(Feed.Handler handler) {
        synchronized (inbox) {
            Adopted next = inbox.isClosing() ? null : adopted.poll();
            if (next == null) {
                return null;
            }
            Turn turn = new Turn(next.delivery(), next.feed(), handler);
            inbox.settlement.beginAdopted(turn);
            return turn;
        }
    }

    boolean hasAdopted() {
        return !adopted.isEmpty();
    }

    void forgetAdopted() {
        adopted.clear();
    }
}
