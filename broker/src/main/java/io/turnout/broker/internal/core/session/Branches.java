package io.turnout.broker.internal.core.session;

import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XAER_RMERR;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAException.XA_RBROLLBACK;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;

import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.queue.Comeback;
import io.turnout.broker.internal.core.topology.VirtualHost;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;

/** The XA branches of one vhost, and the rules for moving them from state to state. */
public final class Branches {
    private static final long DEFAULT_TIMEOUT_SECONDS = 300;

    /** How long a branch that the broker rolled back is remembered, so that its manager is told why. */
    private static final long REMEMBERED_MILLIS = 600_000;

    /** A vhost may have one branch for so much of the byte budget, which is several times what a branch takes. */
    private static final long BUDGET_BYTES_PER_BRANCH = 4096;

    private final VirtualHost host;
    private final Kernel kernel;
    private final Map<BranchId, Branch> branches = new LinkedHashMap<>();
    private final Heuristics heuristics;

    Branches(VirtualHost host, Kernel kernel) {
        this.host = host;
        this.kernel = kernel;
        this.heuristics = new Heuristics(host.name(), kernel.log());
    }

    public Heuristics heuristics() {
        return heuristics;
    }

    /** Associates a session of the client with the branch. A timeout of 0 is the default one. */
    public Branch start(BranchId id, int flags, int timeoutSeconds, Client client, Object session) {
        Branch branch = (flags & (XAResource.TMJOIN | XAResource.TMRESUME)) == 0 ? begin(id, timeoutSeconds) : get(id);
        if (branch.state == Branch.State.PREPARED) {
            throw outOfTurn(id, "is already prepared");
        }
        checkNotRolledBack(branch);
        if (!branch.suspended.remove(session) && (flags & XAResource.TMRESUME) != 0) {
            throw outOfTurn(id, "was not suspended by this session");
        }
        branch.active.add(session);
        branch.workers.add(client);
        return branch;
    }

    /** Ends or suspends the session's association, and hands the branch what the session received in it. */
    public void end(BranchId id, int flags, Object session, List<Delivery> receipts) {
        Branch branch = branches.get(id);
        if (branch == null || (!branch.active.remove(session) && !branch.suspended.remove(session))) {
            receipts.forEach(receipt -> receipt.giveBack(Comeback.FAILED));
            // After a failover, the session that suspended it is not the one that is here now.
            checkNotRolledBack(get(id));
            throw outOfTurn(id, "was not started by this session");
        }
        branch.receive(receipts);
        if (branch.state == Branch.State.ROLLED_BACK) {
            branch.rollBack();
            checkNotRolledBack(branch);
        } else if ((flags & XAResource.TMFAIL) != 0) {
            abort(branch, XA_RBROLLBACK, "its work failed");
        } else if ((flags & XAResource.TMSUSPEND) != 0) {
            branch.suspended.add(session);
        }
    }

    /** The end of work whose session has closed since, and has nothing more to hand over. */
    public void endClosed(BranchId id, int flags) {
        Branch branch = get(id);
        if (branch.state == Branch.State.PREPARED) {
            throw outOfTurn(id, "is already prepared");
        }
        checkNotRolledBack(branch);
        if ((flags & XAResource.TMFAIL) != 0) {
            abort(branch, XA_RBROLLBACK, "its work failed");
        }
    }

    /** Returns false if the branch did nothing, and so is already finished. */
    public boolean prepare(BranchId id) {
        Branch branch = readyToFinish(id);
        if (branch.isEmpty()) {
            remove(branch);
            return false;
        }
        branch.deadline.clear();
        branch.workers.clear();
        branch.suspended.clear();
        branch.prepare();
        return true;
    }

    public void commit(BranchId id, boolean onePhase) {
        heuristics.report(id);
        Branch branch = onePhase ? readyToFinish(id) : get(id);
        if (!onePhase && branch.state != Branch.State.PREPARED) {
            throw outOfTurn(id, "has not been prepared");
        }
        remove(branch);
        branch.commit();
    }

    /** A manager may roll back from another thread while a session is still at work; that session learns at its end. */
    public void rollBack(BranchId id) {
        heuristics.report(id);
        Branch branch = get(id);
        if (branch.active.isEmpty()) {
            remove(branch);
            branch.rollBack();
        } else {
            abort(branch, XA_RBROLLBACK, "its transaction manager asked for that");
        }
    }

    /** Only a heuristically completed branch can be forgotten. */
    public void forget(BranchId id) {
        if (!heuristics.forget(id)) {
            throw outOfTurn(get(id).id(), "was not completed heuristically");
        }
    }

    /** Completes a prepared branch for an operator, and keeps the outcome for its manager. */
    public void decide(BranchId id, boolean commit) {
        heuristics.report(id);
        Branch branch = get(id);
        if (branch.state != Branch.State.PREPARED) {
            throw outOfTurn(id, "has not been prepared");
        }
        remove(branch);
        kernel.log().atomically(() -> {
            heuristics.add(branch.describeAs(commit ? InDoubt.State.COMMITTED : InDoubt.State.ROLLED_BACK));
            if (commit) {
                branch.commit();
            } else {
                branch.rollBack();
            }
        });
    }

    public List<InDoubt> inDoubt() {
        Stream<InDoubt> prepared = branches.values().stream()
                .filter(branch -> branch.state == Branch.State.PREPARED)
                .map(branch -> branch.describeAs(InDoubt.State.PREPARED));
        return Stream.concat(prepared, heuristics.all()).toList();
    }

    /** Rolls back an unprepared branch on the broker's own account. */
    public void abort(Branch branch, int code, String reason) {
        if (branch.state == Branch.State.OPEN) {
            branch.rollBack();
            branch.state = Branch.State.ROLLED_BACK;
            branch.rollbackCode = code;
            branch.rollbackReason = reason;
            branch.workers.clear();
            branch.deadline.set(kernel.timers().now() + REMEMBERED_MILLIS);
        }
    }

    /** A session has closed in the middle of its work on the branch. */
    public void desert(Branch branch, Object session) {
        branch.active.remove(session);
        abort(branch, XA_RBCOMMFAIL, "its session ended before its work did");
    }

    /** Rolls back the unprepared branches that a lost connection worked on. */
    public void abortWorkOf(Client client) {
        for (Branch branch : branches.values()) {
            if (branch.workers.contains(client)) {
                abort(branch, XA_RBCOMMFAIL, "its connection was lost");
            }
        }
    }

    /** Ends every branch, prepared or not, because the vhost is going. */
    void rollBackAll() {
        heuristics.forgetAll();
        for (Branch branch : List.copyOf(branches.values())) {
            remove(branch);
            branch.rollBack();
        }
    }

    public Branch restore(long loggedId, Table attributes) {
        Branch branch = new Branch(BranchId.of(attributes), host, kernel, this::deadlinePassed);
        branch.markPrepared(loggedId, attributes.number(InDoubt.PREPARED_AT, 0));
        branches.put(branch.id(), branch);
        return branch;
    }

    private Branch begin(BranchId id, int timeoutSeconds) {
        long most = kernel.limits().memoryBytes() / BUDGET_BYTES_PER_BRANCH;
        if (branches.size() >= most) {
            throw new XaFailure(
                    XAER_RMERR,
                    "vhost '" + host.name() + "' has the " + most + " unfinished branches that the broker's memory"
                            + " allows; commit or roll back each branch, or give it more");
        }
        Branch branch = new Branch(id, host, kernel, this::deadlinePassed);
        if (heuristics.has(id) || branches.putIfAbsent(id, branch) != null) {
            throw new XaFailure(XAER_DUPID, "branch " + id + " already exists");
        }
        branch.deadline.set(
                kernel.timers().now() + 1000 * (timeoutSeconds > 0 ? timeoutSeconds : DEFAULT_TIMEOUT_SECONDS));
        return branch;
    }

    private Branch readyToFinish(BranchId id) {
        Branch branch = get(id);
        if (branch.state == Branch.State.PREPARED) {
            throw outOfTurn(id, "is already prepared");
        }
        if (!branch.active.isEmpty()) {
            throw outOfTurn(id, "has not been ended");
        }
        String obstacle = branch.sends.obstacle();
        if (obstacle != null) {
            abort(branch, XA_RBROLLBACK, obstacle);
        }
        if (branch.state == Branch.State.ROLLED_BACK) {
            remove(branch);
        }
        checkNotRolledBack(branch);
        return branch;
    }

    private void deadlinePassed(Branch branch) {
        if (branch.state == Branch.State.OPEN) {
            abort(branch, XA_RBTIMEOUT, "it timed out");
        } else {
            remove(branch);
        }
    }

    private Branch get(BranchId id) {
        Branch branch = branches.get(id);
        if (heuristics.has(id)) {
            throw outOfTurn(id, "was completed by an operator");
        }
        if (branch == null) {
            throw new XaFailure(XAER_NOTA, "no branch " + id + " in vhost '" + host.name() + "'");
        }
        return branch;
    }

    private void remove(Branch branch) {
        branch.deadline.clear();
        branches.remove(branch.id());
    }

    private static void checkNotRolledBack(Branch branch) {
        if (branch.state == Branch.State.ROLLED_BACK) {
            throw new XaFailure(
                    branch.rollbackCode, "branch " + branch.id() + " was rolled back because " + branch.rollbackReason);
        }
    }

    private static XaFailure outOfTurn(BranchId id, String problem) {
        return new XaFailure(XAER_PROTO, "branch " + id + " " + problem);
    }
}
