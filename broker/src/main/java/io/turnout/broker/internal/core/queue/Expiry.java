package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.core.message.Handling;
import io.turnout.broker.internal.core.message.Message;

/**
 * Expires messages at the head of each lane, on one timer. A message further back is expired when it gets there, or
 * when a consumer comes to it.
 */
final class Expiry {
    private static final int SLICE = 2048;

    private final Queue queue;
    private final Backlog backlog;
    private final Timers timers;
    private final Deadline next;
    private boolean messagesMayExpire;

    Expiry(Queue queue, Backlog backlog, Timers timers) {
        this.queue = queue;
        this.backlog = backlog;
        this.timers = timers;
        this.next = new Deadline(timers, queue::wake);
    }

    /** A message that has, or may have, a time to live of its own has arrived. */
    void expectExpiringMessages() {
        messagesMayExpire = true;
    }

    /** The queue's time to live may have changed. */
    void forgetHeads() {
        for (Lane lane : backlog.lanes()) {
            lane.knownHeadId = 0;
        }
    }

    /** Whether it is too late to deliver. One with no time to live at all may still go to a waiting consumer. */
    boolean isOverdue(Message message) {
        return timers.now() > deadlineOf(message);
    }

    boolean isDue(Message message) {
        return timers.now() >= deadlineOf(message);
    }

    /** Expires a slice of what is due, and says whether that was all. */
    boolean sweep() {
        if (!messagesMayExpire && queue.settings().messageTtlMillis() == QueueSettings.UNSET) {
            return true;
        }
        for (Lane lane : backlog.lanes()) {
            if (!sweep(lane)) {
                return false;
            }
        }
        return true;
    }

    void stop() {
        next.clear();
    }

    private boolean sweep(Lane lane) {
        for (int left = SLICE; left > 0; left--) {
            Entry head = lane.after(0);
            if (head == null) {
                return true;
            }
            if (head.id == lane.knownHeadId && timers.now() < lane.knownHeadDeadline) {
                next.noLaterThan(lane.knownHeadDeadline);
                return true;
            }
            if (head.message == null) {
                load(lane, head);
                return true;
            }
            lane.knownHeadId = head.id;
            lane.knownHeadDeadline = deadlineOf(head.message);
            if (isDue(head.message)) {
                backlog.takeOut(head);
                queue.discard(head, DeathReason.EXPIRED);
            }
        }
        return false;
    }

    /** Reads ahead only while messages are really expiring, so that a restart reads one message per lane. */
    private void load(Lane lane, Entry head) {
        if (head.isCold()) {
            boolean expiring = lane.knownHeadId != 0 && timers.now() >= lane.knownHeadDeadline;
            lane.batchFrom(head, expiring ? ReadBatch.MAX_ENTRIES : 1).read(queue.dispatcher()::rouse);
        }
    }

    private long deadlineOf(Message message) {
        Handling handling = message.handling();
        long deadline = handling.expiresAtMillis() == 0 ? Deadline.NEVER : handling.expiresAtMillis();
        long ttl = queue.settings().messageTtlMillis();
        if (ttl != QueueSettings.UNSET) {
            deadline = Math.min(deadline, Math.max(handling.arrivedAtMillis(), handling.deliverAtMillis()) + ttl);
        }
        return deadline != Deadline.NEVER && queue.isDeadLetterQueue() ? Deadline.NEVER : deadline;
    }
}
