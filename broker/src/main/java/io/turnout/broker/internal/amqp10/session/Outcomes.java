package io.turnout.broker.internal.amqp10.session;

import io.turnout.broker.internal.core.queue.Comeback;
import io.turnout.broker.internal.core.queue.DeathReason;
import io.turnout.broker.internal.core.session.Clients.Parting;
import io.turnout.broker.internal.core.session.Delivery;
import io.turnout.broker.internal.core.session.Intake;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.Modified;
import org.apache.qpid.protonj2.types.messaging.Outcome;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.messaging.Released;
import org.apache.qpid.protonj2.types.transport.DeliveryState;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** What each outcome does to a delivery of one link. */
final class Outcomes {
    private static final Outcome FAILED = new Modified(true, false);

    private final Intake.Manner manner;
    private final Outcome byDefault;
    private final boolean reportsWhatItSaw;
    private @Nullable Roaring64NavigableMap declined;

    /** The default is the source's, if it has one. */
    Outcomes(Intake.Manner manner, @Nullable Outcome byDefault, boolean reportsWhatItSaw) {
        this.manner = manner;
        this.byDefault = byDefault == null ? FAILED : byDefault;
        this.reportsWhatItSaw = reportsWhatItSaw;
    }

    /** The outcome without the client's own text and annotations, to be said back. */
    static DeliveryState bare(Outcome outcome) {
        if (outcome instanceof Modified modified) {
            return new Modified(modified.isDeliveryFailed(), modified.isUndeliverableHere());
        }
        if (outcome instanceof Rejected) {
            return new Rejected();
        }
        return outcome instanceof Accepted ? Accepted.getInstance() : Released.getInstance();
    }

    boolean hasDeclined(long messageId) {
        return declined != null && declined.contains(messageId);
    }

    void apply(Delivery delivery, Outcome outcome) {
        if (outcome instanceof Accepted) {
            delivery.settle();
        } else if (outcome instanceof Rejected && manner == Intake.Manner.JMS) {
            delivery.deadLetter(DeathReason.REJECTED);
        } else if (outcome instanceof Rejected) {
            delivery.discard(DeathReason.REJECTED);
        } else if (outcome instanceof Modified modified) {
            modify(delivery, modified);
        } else {
            delivery.giveBack(Comeback.UNSEEN);
        }
    }

    /** For a delivery that was settled with no outcome, or whose outcome was rolled back. */
    void applyDefault(Delivery delivery) {
        apply(delivery, byDefault);
    }

    /** The link has ended. The application may never have seen the message, so no failure is held against that. */
    void abandon(Delivery delivery, Parting parting) {
        if (byDefault instanceof Modified || (byDefault instanceof Released && parting == Parting.LOST)) {
            delivery.giveBack(parting == Parting.CLOSED && reportsWhatItSaw ? Comeback.UNSEEN : Comeback.UNKNOWN);
        } else {
            applyDefault(delivery);
        }
    }

    private void modify(Delivery delivery, Modified modified) {
        if (modified.isUndeliverableHere()) {
            declined = declined == null ? new Roaring64NavigableMap() : declined;
            declined.addLong(delivery.messageId());
        }
        Comeback failure = manner == Intake.Manner.JMS ? Comeback.FAILED : Comeback.REQUEUED;
        delivery.giveBack(modified.isDeliveryFailed() ? failure : Comeback.UNSEEN);
    }
}
