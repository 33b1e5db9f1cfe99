package io.turnout.broker.internal.connection;

import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.QueueSettings;
import io.turnout.broker.internal.core.session.Delivery;
import io.turnout.broker.internal.core.session.Ledger;
import java.util.function.ObjLongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notices a consumer that sits on a delivery for too long, so that its messages can go to others. */
public final class ConsumerTimeout {
    private static final Logger LOG = LoggerFactory.getLogger(ConsumerTimeout.class);

    /** A check reads the whole ledger, so it is not repeated sooner than this. */
    private static final long PAUSE_MILLIS = 1000;

    private final Kernel kernel;
    private final ObjLongConsumer<Delivery> onOverdue;
    private final Ledger ledger;
    private final Timers timers;
    private final Deadline next;

    /** The listener is told the delivery, and how long it was allowed. */
    public ConsumerTimeout(Kernel kernel, Ledger ledger, ObjLongConsumer<Delivery> onOverdue) {
        this.kernel = kernel;
        this.onOverdue = onOverdue;
        this.ledger = ledger;
        this.timers = kernel.timers();
        this.next = new Deadline(timers, () -> ledger.firstDue().ifPresent(this::check));
    }

    /** Enters a delivery in the ledger, and returns its tag. */
    public long watch(Consumer consumer, Entry entry) {
        long allowed = allowedMillis(consumer.queue());
        long dueAt = allowed == 0 ? Deadline.NEVER : timers.now() + allowed;
        next.noLaterThan(dueAt);
        return ledger.add(consumer, entry, dueAt);
    }

    /** A rollback has put deliveries back in the ledger. */
    public void resume() {
        next.noLaterThan(timers.now() + PAUSE_MILLIS);
    }

    public void stop() {
        next.clear();
    }

    /** The queue's own setting, or else the broker's, where 0 is for ever. */
    private long allowedMillis(Queue queue) {
        long own = queue.settings().consumerTimeoutMillis();
        return own == QueueSettings.UNSET ? kernel.limits().consumerTimeoutMillis() : own;
    }

    private void check(Delivery first) {
        if (first.dueAtMillis() > timers.now()) {
            next.set(Math.max(first.dueAtMillis(), timers.now() + PAUSE_MILLIS));
            return;
        }
        LOG.warn(
                "A message from {} was not acknowledged in time",
                LogText.quoted(first.queue().toString()));
        onOverdue.accept(first, allowedMillis(first.queue()));
    }
}
