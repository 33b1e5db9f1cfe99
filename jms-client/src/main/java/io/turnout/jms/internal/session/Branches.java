package io.turnout.jms.internal.session;

import io.turnout.jms.internal.url.Option;
import io.turnout.jms.internal.wire.Answer;
import io.turnout.jms.internal.wire.Call;
import io.turnout.jms.internal.wire.Deadline;
import io.turnout.jms.internal.wire.Link;
import io.turnout.jms.internal.wire.WireChannel;
import jakarta.jms.JMSException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * A session's XA resource. Branches are completed on the connection, so that works after the session has closed. The
 * fields are guarded by the inbox's monitor.
 */
final class Branches implements XAResource {
    private record Association(BranchId id, WireChannel channel) {}

    private record Ending(BranchId id, @Nullable Call answer) {}

    private final Link link;
    private final Sender sender;
    private final Inbox inbox;
    private @Nullable Association active;

    /** The branch that was active when the session closed, whose end the transaction manager has yet to ask for. */
    private @Nullable Ending endedByClose;

    private @Nullable BranchId lastWithDeliveries;
    private volatile int timeoutSeconds;

    Branches(Link link, Sender sender, Inbox inbox) {
        this.link = link;
        this.sender = sender;
        this.inbox = inbox;
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        BranchId id = BranchId.of(xid);
        Map<String, @Nullable Object> arguments = new HashMap<>(Map.of("xid", id.toTable(), "flags", flags));
        if (timeoutSeconds > 0) {
            arguments.put("timeout", timeoutSeconds);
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
            throw failure(XAException.XA_RBCOMMFAIL, "Branch " + id + " was rolled back: the connection was lost");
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
        Answer answer = request("xa.prepare", Map.of("xid", BranchId.of(xid).toTable()));
        return Boolean.TRUE.equals(answer.results().get("read-only")) ? XA_RDONLY : XA_OK;
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        request("xa.commit", Map.of("xid", BranchId.of(xid).toTable(), "one-phase", onePhase));
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        BranchId id = BranchId.of(xid);
        request("xa.rollback", Map.of("xid", id.toTable()));
        synchronized (inbox) {
            // What was prefetched would otherwise overtake the messages that have just gone back.
            if (id.equals(lastWithDeliveries) && inbox.settlement.isIdle() && !inbox.dispatcher.hasAdopted()) {
                inbox.recover(inbox.settlement.claimAll());
            }
        }
    }

    @Override
    public void forget(Xid xid) throws XAException {
        request("xa.forget", Map.of("xid", BranchId.of(xid).toTable()));
    }

    /** The whole list comes with the start of a scan. */
    @Override
    public Xid[] recover(int flags) throws XAException {
        if ((flags & ~(TMSTARTRSCAN | TMENDRSCAN)) != 0) {
            throw failure(XAException.XAER_INVAL, "recover takes TMSTARTRSCAN and TMENDRSCAN, not " + flags);
        }
        if ((flags & TMSTARTRSCAN) == 0
                || !(request("xa.recover", Map.of()).results().get("xids") instanceof List<?> xids)) {
            return new Xid[0];
        }
        return xids.stream().map(table -> BranchId.ofTable((Map<?, ?>) table)).toArray(Xid[]::new);
    }

    /** Each session gets a branch of its own, which needs no joining across connections. */
    @Override
    public boolean isSameRM(@Nullable XAResource other) {
        return equals(other);
    }

    @Override
    public int getTransactionTimeout() {
        return timeoutSeconds;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        if (seconds < 0) {
            throw failure(XAException.XAER_INVAL, "A transaction timeout cannot be negative: " + seconds);
        }
        timeoutSeconds = seconds;
        return true;
    }

    private Answer request(String operation, Map<String, @Nullable Object> arguments) throws XAException {
        Deadline deadline = link.deadline(Option.REQUEST_TIMEOUT);
        try {
            return check(link.awaitWire(deadline)
                    .control()
                    .call(operation, arguments)
                    .await(deadline));
        } catch (JMSException e) {
            throw unavailable(e);
        }
    }

    private static Answer check(Answer answer) throws XAException {
        if (answer.isLost()) {
            throw unavailable(answer.toException());
        }
        if (!answer.isOk()) {
            boolean coded = answer.results().containsKey("xa-error");
            throw failure(coded ? (int) answer.number("xa-error") : XAException.XAER_RMERR, answer.text());
        }
        return answer;
    }

    private static XAException unavailable(JMSException cause) {
        XAException failure = failure(XAException.XAER_RMFAIL, String.valueOf(cause.getMessage()));
        failure.initCause(cause);
        return failure;
    }

    static XAException failure(int code, String text) {
        XAException failure = new XAException(text);
        failure.errorCode = code;
        return failure;
    }
}
