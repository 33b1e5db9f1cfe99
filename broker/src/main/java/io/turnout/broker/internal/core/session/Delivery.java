package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.queue.Comeback;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.DeathReason;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import org.jspecify.annotations.Nullable;

/** An entry that has gone out and awaits its outcome. Exactly one of the outcomes is called, once. */
public final class Delivery {
    private final long tag;
    private final Queue queue;
    private final Entry entry;
    private final @Nullable Consumer consumer;
    private boolean seen;
    private long dueAtMillis = Deadline.NEVER;

    /** The consumer is null for one that a prepared branch held over a restart. */
    Delivery(long tag, Queue queue, Entry entry, @Nullable Consumer consumer) {
        this.tag = tag;
        this.queue = queue;
        this.entry = entry;
        this.consumer = consumer;
    }

    public long tag() {
        return tag;
    }

    /** When its consumer's time to settle it runs out. */
    public long dueAtMillis() {
        return dueAtMillis;
    }

    public boolean wentTo(Consumer other) {
        return consumer == other;
    }

    /** Notes that the application has been handed it. */
    public void markSeen() {
        seen = true;
    }

    public boolean isSeen() {
        return seen;
    }

    public void settle() {
        queue.settle(entry);
        finish();
    }

    public void giveBack(Comeback comeback) {
        queue.giveBack(entry, comeback);
        finish();
    }

    public void discard(DeathReason reason) {
        queue.discard(entry, reason);
        finish();
    }

    public void deadLetter(DeathReason reason) {
        queue.deadLetter(entry, reason);
        finish();
    }

    public long messageId() {
        return entry.id();
    }

    public @Nullable Consumer consumer() {
        return consumer;
    }

    public Queue queue() {
        return queue;
    }

    Entry entry() {
        return entry;
    }

    Delivery dueAt(long millis) {
        dueAtMillis = millis;
        return this;
    }

    Delivery withTag(long newTag) {
        Delivery moved = new Delivery(newTag, queue, entry, consumer);
        moved.seen = seen;
        return moved;
    }

    private void finish() {
        if (consumer != null) {
            consumer.countUnsettled(-1);
            consumer.finished();
        }
    }
}
