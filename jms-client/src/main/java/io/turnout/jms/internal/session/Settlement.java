package io.turnout.jms.internal.session;

import io.turnout.internal.amqp.TagSet;
import io.turnout.jms.internal.url.Option;
import io.turnout.jms.internal.wire.Answer;
import io.turnout.jms.internal.wire.Call;
import io.turnout.jms.internal.wire.Deadline;
import io.turnout.jms.internal.wire.Delivery;
import io.turnout.jms.internal.wire.Link;
import io.turnout.jms.internal.wire.WireChannel;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows each delivery from the moment that it is handed out until it is settled as the session's mode says. Public
 * methods take the inbox's monitor; the others expect it to be held.
 */
public final class Settlement {
    private final Inbox inbox;
    private final AckMode mode;
    private final Link link;
    private final boolean syncAcks;
    private final Ledger ledger;
    private final AckJournal journal;
    private boolean inBranch;
    private int waitingForTurns;

    Settlement(Inbox inbox, AckMode mode, Link link) {
        this.inbox = inbox;
        this.mode = mode;
        this.link = link;
        this.syncAcks = mode != AckMode.DUPS_OK && link.options().flag(Option.SYNC_ACKS);
        this.ledger = new Ledger(mode);
        this.journal = new AckJournal(inbox);
    }

    /** Takes a feed's next delivery. Null if that one has been consumed already. */
    @Nullable
    Turn begin(Feed feed, Feed.@Nullable Handler handler) {
        Turn turn = new Turn(feed.take(), feed, handler);
        if (!feed.isOnDemand()) {
            feed.topUp();
        }
        if (turn.delivery.push().redelivered() && !feed.browses) {
            if (feed.consumedDuringOutage != 0 && turn.messageId() == feed.consumedDuringOutage) {
                feed.consumedDuringOutage = 0;
                journal.acknowledge(turn);
                inbox.serve(feed);
                return null;
            }
            turn.channel().tell("seen", tagOf(turn));
        }
        ledger.begin(turn);
        return turn;
    }

    void beginAdopted(Turn turn) {
        ledger.begin(turn);
    }

    public void finish(Turn turn, Turn.Outcome outcome) {
        Call acknowledgement = null;
        synchronized (inbox) {
            ledger.end(turn);
            if (!turn.claimed) {
                acknowledgement = settle(turn, outcome);
            }
            if (turn.handler != null && turn.feed.isOnDemand() && inbox.owns(turn.feed)) {
                inbox.serve(turn.feed);
            }
            if (waitingForTurns > 0) {
                inbox.notifyAll();
            }
        }
        if (acknowledgement != null) {
            // If the wire is lost first, the journal repeats it.
            acknowledgement.await(link.deadline(Option.REQUEST_TIMEOUT));
        }
    }

    private @Nullable Call settle(Turn turn, Turn.Outcome outcome) {
        boolean current = turn.channel().equals(inbox.channel());
        switch (outcome) {
            case CONSUMED -> {
                if (isAutomatic()) {
                    return acknowledgeAutomatically(turn, current);
                }
                ledger.hold(turn);
            }
            case FAILED -> {
                ledger.hold(turn);
                if (isAutomatic()) {
                    inbox.recover(claimAll());
                }
            }
            case EXPIRED -> {
                if (current) {
                    turn.channel().tell("expire", tagOf(turn));
                }
            }
            case UNREAD -> {
                if (!isAutomatic()) {
                    ledger.hold(turn);
                } else if (current) {
                    turn.feed.putBack(turn.delivery);
                }
            }
            case PASSED_ON -> {}
        }
        return null;
    }

    private @Nullable Call acknowledgeAutomatically(Turn turn, boolean current) {
        if (!current) {
            journal.acknowledgeById(turn, inbox.channel());
            if (inbox.owns(turn.feed)) {
                turn.feed.consumedDuringOutage = turn.messageId();
            }
            return null;
        }
        journal.acknowledge(turn);
        if (!syncAcks) {
            return null;
        }
        journal.flush();
        return turn.channel().call("ack", tagOf(turn));
    }

    private static Map<String, @Nullable Object> tagOf(Turn turn) {
        TagSet tags = new TagSet();
        tags.add(turn.tag());
        return Map.of("tags", tags.encode());
    }

    private boolean isAutomatic() {
        return mode.isAutomatic() && !inBranch;
    }

    /** Acknowledges everything handed out so far, and returns once the broker has made that durable. */
    public void acknowledgeAll() throws JMSException {
        Call call;
        synchronized (inbox) {
            inbox.checkNotEnded();
            Claim claim = claimAll();
            if (claim.isLost()) {
                inbox.recover(claim);
            }
            call = acknowledge(claim);
        }
        confirm(call);
    }

    public void acknowledgeOne(Delivery delivery) throws JMSException {
        Call call;
        synchronized (inbox) {
            inbox.checkNotEnded();
            call = acknowledge(
                    ledger.claimOne(delivery.channel(), delivery.push().tag()));
        }
        confirm(call);
    }

    private static @Nullable Call acknowledge(Claim claim) throws JMSException {
        if (claim.isLost()) {
            throw new IllegalStateException("Nothing was acknowledged, because the connection was lost after the"
                    + " delivery. The messages will be delivered again");
        }
        WireChannel via = claim.channel();
        return via == null ? null : via.call("ack", Map.of("tags", claim.tags().encode()));
    }

    private void confirm(@Nullable Call acknowledgement) throws JMSException {
        if (acknowledgement != null) {
            Answer answer = acknowledgement.await(link.deadline(Option.REQUEST_TIMEOUT));
            if (answer.isLost()) {
                throw new JMSException(
                        "The outcome of the acknowledgement is unknown, so the messages may be delivered again: "
                                + answer.text(),
                        "in-doubt");
            }
            answer.orThrow();
        }
    }

    void flush() {
        journal.flush();
    }

    Claim claimAll() {
        journal.flush();
        return ledger.claimAll();
    }

    TagSet outstanding() {
        journal.flush();
        return ledger.outstanding();
    }

    /** A message that a listener is holding when it starts a branch becomes part of that branch. */
    void enterBranch() {
        inBranch = true;
        ledger.holdRunning();
    }

    Claim leaveBranch() {
        inBranch = false;
        return claimAll();
    }

    boolean isIdle() {
        return !inBranch && ledger.isEmpty();
    }

    boolean isBusyWith(Feed feed) {
        return ledger.anyRunning(turn -> turn.feed.equals(feed));
    }

    boolean isListening(Thread thread) {
        return ledger.anyRunning(turn -> turn.handler != null && turn.thread.equals(thread));
    }

    void awaitOtherTurns(Predicate<Turn> which) {
        Thread self = Thread.currentThread();
        waitingForTurns++;
        Deadline.never().await(inbox, () -> !ledger.anyRunning(turn -> !turn.thread.equals(self) && which.test(turn)));
        waitingForTurns--;
    }

    void lost() {
        journal.lost();
    }

    void resume(WireChannel fresh) {
        journal.resume(fresh);
    }
}
