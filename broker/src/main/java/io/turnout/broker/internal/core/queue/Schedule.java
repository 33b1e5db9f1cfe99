package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.core.message.Message;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The entries of one queue that may not be delivered yet: those with a delivery delay, and those backing off. */
public final class Schedule {
    /** Each entry may unpack a page on its way into the lane, and pages are packed again only between turns. */
    private static final int SLICE = 1024;

    // A message leaves memory if it must wait longer than this. One that the log lacks is given more time.
    private static final long LOGGED_WAIT_MILLIS = 1000;
    private static final long UNLOGGED_WAIT_MILLIS = 60_000;

    private static final int SLOT_BYTES = 56;

    /** An entry that has neither a message in memory nor a history is not kept, but made again from the rest. */
    private record Slot(
            long dueMillis,
            long id,
            int priority,
            int bodyBytes,
            Entry.Storage storage,
            @Nullable Entry kept) {}

    private static final Comparator<Slot> ORDER =
            Comparator.comparingLong(Slot::dueMillis).thenComparingLong(Slot::id);

    private final Bodies bodies;
    private final Timers timers;
    private final Deadline next;
    private final Consumer<Entry> whenDue;
    private PriorityQueue<Slot> slots = noSlots();

    Schedule(Bodies bodies, Consumer<Entry> whenDue) {
        this.bodies = bodies;
        this.timers = bodies.kernel().timers();
        this.next = new Deadline(timers, this::releaseDue);
        this.whenDue = whenDue;
    }

    /** A waiting message, which is null if it has left memory. It is backing off if it has failures. */
    public record Waiting(
            long id,
            long dueMillis,
            int bodyBytes,
            int failures,
            @Nullable Message message) {}

    /** So many of those that are due first, in that order. */
    public List<Waiting> first(int count) {
        PriorityQueue<Slot> best = new PriorityQueue<>(ORDER.reversed());
        for (Slot slot : slots) {
            if (best.size() < count || ORDER.compare(slot, best.element()) < 0) {
                best.add(slot);
            }
            if (best.size() > count) {
                best.remove();
            }
        }
        return best.stream().sorted(ORDER).map(Schedule::describe).toList();
    }

    private static Waiting describe(Slot slot) {
        Entry kept = slot.kept();
        return new Waiting(
                slot.id(),
                slot.dueMillis(),
                slot.bodyBytes(),
                kept == null ? 0 : kept.failures,
                kept == null ? null : kept.message);
    }

    /** 0 if nothing waits. */
    long nextDueMillis() {
        return slots.isEmpty() ? 0 : slots.element().dueMillis();
    }

    int size() {
        return slots.size();
    }

    void add(Entry entry, long dueMillis) {
        bodies.move(entry, Entry.Place.OUT);
        long shortWait = entry.storage == Entry.Storage.MEMORY ? UNLOGGED_WAIT_MILLIS : LOGGED_WAIT_MILLIS;
        if (dueMillis - timers.now() > shortWait && bodies.memory().canEvict()) {
            bodies.evict(entry);
        }
        bodies.relieve(entry);
        boolean keep = entry.message != null || entry.failures > 0 || entry.redelivered;
        if (!keep) {
            bodies.move(entry, Entry.Place.GONE);
        }
        bodies.memory().charge(SLOT_BYTES);
        slots.add(new Slot(dueMillis, entry.id, entry.priority, entry.bodyBytes, entry.storage, keep ? entry : null));
        next.noLaterThan(dueMillis);
    }

    void clear(Consumer<Entry> each) {
        slots.forEach(slot -> each.accept(vacate(slot)));
        slots = noSlots();
        next.clear();
    }

    private void releaseDue() {
        for (int left = SLICE; left > 0 && !slots.isEmpty() && slots.element().dueMillis() <= timers.now(); left--) {
            whenDue.accept(vacate(slots.remove()));
        }
        if (slots.isEmpty()) {
            slots = noSlots();
        } else {
            next.set(slots.element().dueMillis());
        }
    }

    private Entry vacate(Slot slot) {
        bodies.memory().charge(-SLOT_BYTES);
        Entry kept = slot.kept();
        return kept != null ? kept : new Entry(slot.id(), slot.priority(), slot.bodyBytes(), slot.storage());
    }

    /** A priority queue never shrinks, so one that has emptied is replaced. */
    private static PriorityQueue<Slot> noSlots() {
        return new PriorityQueue<>(1, ORDER);
    }
}
