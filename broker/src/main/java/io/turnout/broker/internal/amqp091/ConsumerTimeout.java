package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.QueueSettings;
import io.turnout.broker.internal.core.session.Delivery;
import io.turnout.broker.internal.core.session.Ledger;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;

/** Closes a channel that sits on a delivery for too long, which gives its messages to other consumers. */
final class ConsumerTimeout {
    /** A check reads the whole ledger, so it is not repeated sooner than this. */
    private static final long PAUSE_MILLIS = 1000;

    private final Channel channel;
    private final Ledger ledger;
    private final Timers timers;
    private final Deadline next;

    ConsumerTimeout(Channel channel, Ledger ledger) {
        this.channel = channel;
        this.ledger = ledger;
        this.timers = channel.client().kernel().timers();
        this.next = new Deadline(timers, () -> ledger.firstDue().ifPresent(this::check));
    }

    /** Enters a delivery in the ledger, and returns its tag. */
    long watch(Consumer consumer, Entry entry) {
        long allowed = allowedMillis(consumer.queue());
        long dueAt = allowed == 0 ? Deadline.NEVER : timers.now() + allowed;
        next.noLaterThan(dueAt);
        return ledger.add(consumer, entry, dueAt);
    }

    /** A rollback has put deliveries back in the ledger. */
    void resume() {
        next.noLaterThan(timers.now() + PAUSE_MILLIS);
    }

    void stop() {
        next.clear();
    }

    /** The queue's own setting, or else the broker's, where 0 is for ever. */
    private long allowedMillis(Queue queue) {
        long own = queue.settings().consumerTimeoutMillis();
        return own == QueueSettings.UNSET ? channel.client().kernel().limits().consumerTimeoutMillis() : own;
    }

    private void check(Delivery first) {
        if (first.dueAtMillis() > timers.now()) {
            next.set(Math.max(first.dueAtMillis(), timers.now() + PAUSE_MILLIS));
            return;
        }
        String detail = "delivery acknowledgement on channel " + channel.number() + " timed out. Timeout value used: "
                + allowedMillis(first.queue())
                + " ms. This timeout value can be configured, see consumers doc guide to learn more";
        Connection.LOG.warn(
                "Closing a channel that did not acknowledge a message from {} in time",
                Connection.quoted(first.queue().toString()));
        channel.fail(new AmqpException(ReplyCode.PRECONDITION_FAILED, detail), null);
    }
}
