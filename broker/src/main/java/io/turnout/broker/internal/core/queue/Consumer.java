package io.turnout.broker.internal.core.queue;

import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.selector.Selector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Whatever a queue hands entries to. Each protocol extends it with its own flow control and encoding. */
public abstract class Consumer {
    /** What a consumer does with the queue. Only the first three count as its consumers. */
    public enum Role {
        SHARED,
        /** No other consumer may join. */
        EXCLUSIVE,
        /** Others may join, but get nothing while it is the oldest of its kind. */
        PREFERRED,
        /** Takes entries for one {@code basic.get}. */
        GETTER,
        /** Sees each entry once and leaves it there. */
        BROWSER,
        /** Takes entries for an operator, whatever holds consumers back. */
        OPERATOR;

        boolean isVisitor() {
            return this == GETTER || this == BROWSER || this == OPERATOR;
        }
    }

    /** What a consumer asked for. One of a lower priority is served only when no higher one is ready. */
    public record Terms(Role role, @Nullable Selector selector, int priority) {}

    /**
     * Whose consumer it is, for operators.
     *
     * @param prefetch its limit on unacknowledged deliveries, or the most credit that it has had; 0 for no limit
     */
    public record Badge(
            String connection,
            String peerAddress,
            String user,
            int channel,
            String tag,
            long prefetch,
            boolean acknowledges) {}

    private static final Cursor[] NO_CURSORS = {};

    private final Queue queue;
    private final Terms terms;

    /** By priority. */
    private @Nullable Cursor[] cursors = NO_CURSORS;

    private int unsettled;

    boolean attached;

    /** Whether the dispatcher has it in line, so that waking it again changes nothing. */
    boolean inLine;

    /** When it was last served, or else attached, by its dispatcher's count. */
    long lastTurn;

    /** Whether it is resting until a page has been read, or an index has answered. */
    boolean awaitsPage;

    protected Consumer(Queue queue, Terms terms) {
        this.queue = queue;
        this.terms = terms;
    }

    public final Queue queue() {
        return queue;
    }

    public final Terms terms() {
        return terms;
    }

    /** Null for one that only visits the queue. */
    public @Nullable Badge badge() {
        return null;
    }

    /** Its deliveries that await an outcome. */
    public final int unsettled() {
        return unsettled;
    }

    public final void countUnsettled(int change) {
        unsettled += change;
    }

    /** Tells the queue that {@link #isReady} may have become true. */
    public final void wake() {
        queue.dispatcher().offer(this);
    }

    /** Runs the task once this has had all that it can have now, which may first take a scan or a read. */
    public final void whenDrained(Runnable task) {
        queue.dispatcher().drain(this, task);
    }

    final Cursor cursorIn(Lane lane) {
        if (lane.priority() >= cursors.length) {
            cursors = Arrays.copyOf(cursors, lane.priority() + 1);
        }
        Cursor cursor = cursors[lane.priority()];
        if (cursor == null) {
            cursor = new Cursor(lane, terms.selector());
            cursors[lane.priority()] = cursor;
        }
        return cursor;
    }

    final void rewindTo(long id) {
        for (Cursor cursor : cursors) {
            if (cursor != null) {
                cursor.revisitFrom(id);
            }
        }
    }

    /** What settles its deliveries, which may outlive it. Compared by identity. */
    protected Object session() {
        return this;
    }

    /** Whether it has turned this entry down, and must not get it again. */
    protected boolean hasDeclined(Entry entry) {
        return false;
    }

    /** Whether it can take an entry now. */
    protected abstract boolean isReady();

    /** Whether it would be ready but for its socket, which will clear without the application's help. */
    protected boolean isOnlyCongested() {
        return false;
    }

    /** Whether there is memory to send it a body of that size. If not, the task runs when there may be. */
    protected boolean hasRoomFor(int bodyBytes, Runnable retry) {
        return true;
    }

    /** Unless it is a browser, the entry is now its to settle or give back. */
    protected abstract void deliver(Entry entry);

    /** An entry that it was given has had its outcome. */
    public void finished() {}

    /** Throws if its user may no longer read the queue. */
    protected void checkPermitted() {}

    /** The broker has ended it, and it is already detached. */
    protected abstract void cancelled(AmqpException reason);
}
