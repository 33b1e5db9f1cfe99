package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Timers;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The entries of one queue that may not be delivered yet: those with a delivery delay, and those backing off. */
final class Schedule {
    private static final int SLICE = 8192;

    /** A waiting entry, and the message group that waits with it, if any. */
    record Slot(long dueMillis, Entry entry, @Nullable Object heldGroup) {}

    private static final Comparator<Slot> ORDER =
            Comparator.comparingLong(Slot::dueMillis).thenComparingLong(slot -> slot.entry().id);

    private final PriorityQueue<Slot> slots = new PriorityQueue<>(1, ORDER);
    private final Timers timers;
    private final Deadline next;
    private final Consumer<Slot> whenDue;

    Schedule(Timers timers, Consumer<Slot> whenDue) {
        this.timers = timers;
        this.next = new Deadline(timers, this::releaseDue);
        this.whenDue = whenDue;
    }

    int size() {
        return slots.size();
    }

    void add(Slot slot) {
        slots.add(slot);
        next.noLaterThan(slot.dueMillis());
    }

    void clear(Consumer<Slot> each) {
        slots.forEach(each);
        slots.clear();
        next.clear();
    }

    private void releaseDue() {
        for (int left = SLICE; left > 0 && !slots.isEmpty() && slots.element().dueMillis() <= timers.now(); left--) {
            whenDue.accept(slots.remove());
        }
        if (!slots.isEmpty()) {
            next.set(slots.element().dueMillis());
        }
    }
}
