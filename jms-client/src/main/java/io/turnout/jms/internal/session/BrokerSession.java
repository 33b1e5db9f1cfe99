package io.turnout.jms.internal.session;

import io.turnout.jms.internal.url.Option;
import io.turnout.jms.internal.wire.Answer;
import io.turnout.jms.internal.wire.Call;
import io.turnout.jms.internal.wire.Deadline;
import io.turnout.jms.internal.wire.Delivery;
import io.turnout.jms.internal.wire.Link;
import io.turnout.jms.internal.wire.Wire;
import io.turnout.jms.internal.wire.WireChannel;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** A session as the broker knows it: a channel on each successive wire, and the work that spans its two halves. */
public final class BrokerSession implements Link.Member, WireChannel.Listener {
    private final String id = UUID.randomUUID().toString();
    private final Link link;
    private final AckMode mode;
    private final Sender sender;
    private final Inbox inbox;
    private final Branches branches;

    private BrokerSession(Link link, AckMode mode) {
        this.link = link;
        this.mode = mode;
        this.inbox = new Inbox(link, mode);
        this.sender = new Sender(link, mode == AckMode.TRANSACTED, inbox.fence);
        this.branches = new Branches(link, sender, inbox);
    }

    /** Takes one round trip. */
    public static BrokerSession open(Link link, AckMode mode) throws JMSException {
        BrokerSession session = new BrokerSession(link, mode);
        link.join(session);
        return session;
    }

    /** Unique among all sessions anywhere. */
    public String id() {
        return id;
    }

    public AckMode mode() {
        return mode;
    }

    public Sender sender() {
        return sender;
    }

    public Inbox inbox() {
        return inbox;
    }

    public Receiver receiver() {
        return inbox.receiver;
    }

    public Dispatcher dispatcher() {
        return inbox.dispatcher;
    }

    public Settlement settlement() {
        return inbox.settlement;
    }

    public XAResource xaResource() {
        return branches;
    }

    public void commit() throws JMSException {
        sender.awaitCompletions(link.deadline(Option.SEND_TIMEOUT));
        Claim claim;
        synchronized (inbox) {
            inbox.checkNotEnded();
            claim = inbox.settlement.claimAll();
        }
        try {
            sender.commit(claim);
        } catch (JMSException e) {
            synchronized (inbox) {
                inbox.recover(claim);
            }
            throw e;
        }
    }

    public void rollback() throws JMSException {
        sender.awaitCompletions(link.deadline(Option.SEND_TIMEOUT));
        recover(sender.forgetTransaction());
    }

    public void recover() throws JMSException {
        recover(false);
    }

    private void recover(boolean hasSends) throws JMSException {
        Call call = null;
        synchronized (inbox) {
            Claim claim = inbox.settlement.claimAll();
            if (hasSends || !claim.tags().isEmpty()) {
                call = inbox.recover(claim);
            }
        }
        if (call != null) {
            Answer answer = call.await(link.deadline(Option.REQUEST_TIMEOUT));
            // Losing the wire has the same effect.
            if (!answer.isLost()) {
                answer.orThrow();
            }
        }
    }

    public void unsubscribe(String name) throws JMSException {
        Deadline deadline = link.deadline(Option.REQUEST_TIMEOUT);
        Call call;
        synchronized (inbox) {
            inbox.settlement.flush();
            call = inbox.awaitChannel(deadline).call("unsubscribe", Map.of("name", name));
        }
        call.await(deadline).orThrow();
    }

    /** Starts to close the channel, once no listener is running. Returns what to wait for, if anything. */
    public @Nullable Call shutDown() {
        branches.endWithSession();
        JMSException closed = new JMSException("The session is closed");
        sender.end(closed);
        WireChannel last = inbox.end(closed);
        link.leave(this);
        return last == null ? null : last.close();
    }

    public void close(Deadline deadline) {
        Call closing = shutDown();
        if (closing != null) {
            closing.await(deadline);
        }
        sender.logUnreported();
    }

    @Override
    public void resume(Wire wire, Deadline deadline) throws JMSException {
        WireChannel fresh = wire.openChannel(this);
        Answer reopened = fresh.call("session.open", Map.of("session", id, "transacted", mode == AckMode.TRANSACTED))
                .await(deadline);
        // Both halves at once: a transaction that one half has begun must be within the other's reach to end.
        synchronized (inbox) {
            if (reopened.isOk() && inbox.resume(fresh)) {
                sender.resume(fresh, reopened);
            } else {
                fresh.close();
            }
        }
        reopened.orThrow();
    }

    @Override
    public void lost() {
        sender.lost();
        inbox.lost();
    }

    @Override
    public void ended(JMSException cause) {
        sender.end(cause);
        inbox.end(cause);
    }

    @Override
    public void pushed(WireChannel from, List<Delivery> batch) {
        inbox.pushed(from, batch);
    }

    @Override
    public void sent(long sequence) {
        sender.sent(sequence);
    }

    @Override
    public void refused(long sequence, Answer why) {
        sender.refused(sequence, why);
    }

    @Override
    public void cancelled(int consumer, Answer why) {
        inbox.cancelled(consumer, why);
    }

    @Override
    public void creditArrived() {
        sender.creditArrived();
    }
}
