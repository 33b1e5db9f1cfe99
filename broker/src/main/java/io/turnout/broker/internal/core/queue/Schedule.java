package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Timers;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** The entries of one queue that may not be delivered yet: those with a delivery delay, and those backing off. */
final class Schedule {
    private static final int SLICE = 8192;

    private record Slot(long dueMillis, Entry entry) {}

    private static final Comparator<Slot> ORDER =
            Comparator.comparingLong(Slot::dueMillis).thenComparingLong(slot -> slot.entry().id);

    private final PriorityQueue<Slot> slots = new PriorityQueue<>(1, ORDER);
    private final Timers timers;
    private final Deadline next;
    private final Consumer<Entry> whenDue;

    Schedule(Timers timers, Consumer<Entry> whenDue) {
        this.timers = timers;
        this.next = new Deadline(timers, this::releaseDue);
        this.whenDue = whenDue;
    }

    int size() {
        return slots.size();
    }

    void add(Entry entry, long dueMillis) {
        slots.add(new Slot(dueMillis, entry));
        next.noLaterThan(dueMillis);
    }

    void clear(Consumer<Entry> each) {
        slots.forEach(slot -> each.accept(slot.entry()));
        slots.clear();
        next.clear();
    }

    private void releaseDue() {
        for (int left = SLICE; left > 0 && !slots.isEmpty() && slots.element().dueMillis() <= timers.now(); left--) {
            whenDue.accept(slots.remove().entry());
        }
        if (!slots.isEmpty()) {
            next.set(slots.element().dueMillis());
        }
    }
}
