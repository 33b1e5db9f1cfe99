package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.core.message.Handling;
import java.util.Map;

/** What an operator can see of a queue's state and traffic. */
public final class Gauges {
    /**
     * The figures at one moment. Each time is in epoch milliseconds, or 0 if there is no such message.
     *
     * @param oldestReadyMillis also 0 until a message that has left memory is read back, which asking brings about
     */
    public record Reading(
            long ready,
            long readyBytes,
            long unacknowledged,
            long scheduled,
            int consumers,
            long oldestReadyMillis,
            long oldestUnacknowledgedMillis,
            Map<Traffic.Event, Traffic.Reading> traffic) {}

    private final Queue queue;
    private final Backlog backlog;
    private final Timers timers;
    private final Traffic traffic;
    private final Unacknowledged unacknowledged = new Unacknowledged();

    Gauges(Queue queue, Backlog backlog, Timers timers, Traffic ofHost) {
        this.queue = queue;
        this.backlog = backlog;
        this.timers = timers;
        this.traffic = new Traffic(timers, ofHost);
    }

    public Reading read() {
        return new Reading(
                backlog.size(),
                backlog.bodyBytes(),
                unacknowledged.size(),
                queue.scheduledCount(),
                queue.consumerCount(),
                oldestReadyMillis(),
                unacknowledged.oldestMillis(),
                traffic.read());
    }

    public long unacknowledged() {
        return unacknowledged.size();
    }

    void enqueued() {
        traffic.mark(Traffic.Event.ENQUEUED);
    }

    void delivered(Entry entry) {
        wentOut(entry);
        traffic.mark(Traffic.Event.DELIVERED);
        if (entry.redelivered) {
            traffic.mark(Traffic.Event.REDELIVERED);
        }
    }

    void wentOut(Entry entry) {
        unacknowledged.add(entry, timers.now());
    }

    void settled(Entry entry) {
        if (unacknowledged.remove(entry)) {
            traffic.mark(Traffic.Event.ACKNOWLEDGED);
        }
    }

    void cameBack(Entry entry) {
        unacknowledged.remove(entry);
    }

    void discarded(Entry entry) {
        unacknowledged.remove(entry);
        traffic.mark(Traffic.Event.DISCARDED);
    }

    private long oldestReadyMillis() {
        long oldest = 0;
        for (Lane lane : backlog.lanes()) {
            long since = lane.isEmpty() ? 0 : readySince(lane);
            oldest = oldest == 0 || (since != 0 && since < oldest) ? since : oldest;
        }
        return oldest;
    }

    /** While a cold head is being read, the answer is the one for the head before it. */
    private long readySince(Lane lane) {
        Entry head = lane.headHasChanged ? lane.after(0) : null;
        if (head != null && head.message != null) {
            Handling handling = head.message.handling();
            lane.headReadyMillis = Math.max(handling.arrivedAtMillis(), handling.deliverAtMillis());
            lane.headHasChanged = false;
        } else if (head != null && head.isCold()) {
            lane.batchFrom(head, 1).read(() -> {
                if (head.message != null) {
                    readySince(lane);
                }
                queue.dispatcher().rouse();
            });
        }
        return lane.headReadyMillis;
    }
}
