package io.turnout.jms.internal.session;

import io.turnout.jms.internal.url.Option;
import io.turnout.jms.internal.wire.Answer;
import io.turnout.jms.internal.wire.Call;
import io.turnout.jms.internal.wire.Deadline;
import io.turnout.jms.internal.wire.Link;
import io.turnout.jms.internal.wire.WireChannel;
import jakarta.jms.JMSException;
import java.util.HashMap;
import java.util.Map;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * A session's XA resource. Branches are completed on the connection, so that works after the session has closed. The
 * fields are guarded by the inbox's monitor.
 */
final class Branches extends BranchCompletion {
    private record Association(BranchId id, WireChannel channel) {}

    private record Ending(BranchId id, @Nullable Call answer) {}

    private final Link link;
    private final Sender sender;
    private final Inbox inbox;
    private @Nullable Association active;

    /** The branch that was active when the session closed, whose end the transaction manager has yet to ask for. */
    private @Nullable Ending endedByClose;

    private @Nullable BranchId lastWithDeliveries;
    private @Nullable Association lastEnded;

    Branches(Link link, Sender sender, Inbox inbox) {
        this.link = link;
        this.sender = sender;
        this.inbox = inbox;
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        BranchId id = BranchId.of(xid);
        if (flags != TMNOFLAGS && flags != TMJOIN && flags != TMRESUME) {
            throw failure(XAException.XAER_INVAL, "start takes TMNOFLAGS, TMJOIN or TMRESUME, not " + flags);
        }
        Map<String, @Nullable Object> arguments = new HashMap<>(Map.of("xid", id.toTable(), "flags", flags));
        if (getTransactionTimeout() > 0) {
            arguments.put("timeout", getTransactionTimeout());
        }
        Deadline deadline = link.deadline(Option.REQUEST_TIMEOUT);
        WireChannel via;
        Call call;
        synchronized (inbox) {
            if (active != null) {
                throw failure(XAException.XAER_PROTO, "The session is still in branch " + active.id());
            }
            try {
                via = inbox.awaitChannel(deadline);
            } catch (JMSException e) {
                throw unavailable(e);
            }
            call = via.call("xa.start", arguments);
        }
        check(call.await(deadline));
        sender.enterBranch(via);
        synchronized (inbox) {
            active = new Association(id, via);
            inbox.settlement.enterBranch();
        }
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        BranchId id = BranchId.of(xid);
        if (flags != TMSUCCESS && flags != TMFAIL && flags != TMSUSPEND) {
            throw failure(XAException.XAER_INVAL, "end takes TMSUCCESS, TMFAIL or TMSUSPEND, not " + flags);
        }
        Deadline deadline = link.deadline(Option.REQUEST_TIMEOUT);
        sender.awaitCompletions(deadline);
        Call call;
        synchronized (inbox) {
            if (active != null && active.id().equals(id)) {
                call = leave(active, flags);
            } else if (endedByClose != null && endedByClose.id().equals(id)) {
                call = endedByClose.answer();
                endedByClose = null;
            } else {
                call = endSuspended(id, flags, deadline);
            }
        }
        Answer answer = call == null ? null : call.await(deadline);
        if (answer == null || answer.isLost()) {
            throw lost(id);
        }
        check(answer);
    }

    private Call endSuspended(BranchId id, int flags, Deadline deadline) throws XAException {
        try {
            return inbox.awaitChannel(deadline)
                    .call("xa.end", Map.of("xid", id.toTable(), "flags", flags, "tags", new byte[0]));
        } catch (JMSException e) {
            throw unavailable(e);
        }
    }

    /** Null if the branch went with its wire. */
    private @Nullable Call leave(Association branch, int flags) {
        active = null;
        lastEnded = branch;
        sender.leaveBranch();
        Claim claim = inbox.settlement.leaveBranch();
        WireChannel via = branch.channel();
        if (!via.isAlive()) {
            inbox.recover(claim);
            return null;
        }
        if (!claim.tags().isEmpty()) {
            lastWithDeliveries = branch.id();
        }
        // A listener may have brought in a delivery from the wire before. It is back in its queue, so this must fail.
        Call call = via.call(
                "xa.end",
                Map.of(
                        "xid",
                        branch.id().toTable(),
                        "flags",
                        claim.isLost() ? TMFAIL : flags,
                        "tags",
                        claim.tagsOn(via)));
        return claim.isLost() ? null : call;
    }

    /** Applications close a session before its transaction ends, and expect its work to count. */
    void endWithSession() {
        synchronized (inbox) {
            Association branch = active;
            if (branch != null) {
                endedByClose = new Ending(branch.id(), leave(branch, TMSUCCESS));
            }
        }
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        WireChannel workedOn = takeEnded(xid);
        try {
            return super.prepare(xid);
        } catch (XAException e) {
            throw explain(e, xid, workedOn);
        }
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        WireChannel workedOn = takeEnded(xid);
        try {
            super.commit(xid, onePhase);
        } catch (XAException e) {
            throw explain(e, xid, onePhase ? workedOn : null);
        }
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        takeEnded(xid);
        super.rollback(xid);
        synchronized (inbox) {
            // What was prefetched would otherwise overtake the messages that have just gone back.
            if (BranchId.of(xid).equals(lastWithDeliveries)
                    && inbox.settlement.isIdle()
                    && !inbox.dispatcher.hasAdopted()) {
                inbox.recover(inbox.settlement.claimAll());
            }
        }
    }

    /** Where the branch's work was done, if this is the first try at completing it. */
    private @Nullable WireChannel takeEnded(Xid xid) throws XAException {
        synchronized (inbox) {
            Association last = lastEnded;
            if (last == null || !last.id().equals(BranchId.of(xid))) {
                return null;
            }
            lastEnded = null;
            return last.channel();
        }
    }

    /** A restarted broker knows nothing of an unprepared branch. Told only that, a manager would suspect a heuristic. */
    private static XAException explain(XAException failure, Xid xid, @Nullable WireChannel workedOn)
            throws XAException {
        boolean wentWithWire = workedOn != null && !workedOn.wire().isAlive();
        return wentWithWire && failure.errorCode == XAException.XAER_NOTA ? lost(BranchId.of(xid)) : failure;
    }

    private static XAException lost(BranchId id) {
        return failure(XAException.XA_RBCOMMFAIL, "Branch " + id + " was rolled back: the connection was lost");
    }

    @Override
    Answer ask(String operation, Map<String, @Nullable Object> arguments) throws JMSException {
        return link.requestOnce(operation, arguments);
    }
}
