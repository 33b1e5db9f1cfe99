package io.turnout.broker.internal.core.session;

import static javax.transaction.xa.XAException.XA_HEURCOM;
import static javax.transaction.xa.XAException.XA_HEURRB;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.topology.Definitions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The branches of one vhost that an operator has completed, each kept in the log until it is forgotten. */
public final class Heuristics {
    public static final String KIND = "heuristic";

    private record Decision(long loggedId, InDoubt branch) {}

    private final String vhost;
    private final Log log;
    private final Map<BranchId, Decision> decisions = new LinkedHashMap<>();

    Heuristics(String vhost, Log log) {
        this.vhost = vhost;
        this.log = log;
    }

    public void restore(long loggedId, Table attributes) {
        InDoubt branch = InDoubt.of(attributes);
        decisions.put(branch.id(), new Decision(loggedId, branch));
    }

    void add(InDoubt branch) {
        Decision decision = new Decision(log.nextId(), branch);
        decisions.put(branch.id(), decision);
        Map<String, @Nullable Object> attributes = branch.toTable();
        attributes.put(Definitions.VHOST, vhost);
        log.append(new LogRecord.Define(decision.loggedId(), KIND, attributes));
    }

    boolean has(BranchId id) {
        return decisions.containsKey(id);
    }

    Stream<InDoubt> all() {
        return decisions.values().stream().map(Decision::branch);
    }

    /** Tells a manager what was done in its place, whether or not that is what it now asks for. */
    void report(BranchId id) {
        Decision decision = decisions.get(id);
        if (decision != null) {
            boolean committed = decision.branch().state() == InDoubt.State.COMMITTED;
            throw new XaFailure(
                    committed ? XA_HEURCOM : XA_HEURRB,
                    "branch " + id + " was " + (committed ? "committed" : "rolled back") + " by an operator");
        }
    }

    /** Returns whether there was such a branch. */
    boolean forget(BranchId id) {
        Decision decision = decisions.remove(id);
        if (decision != null) {
            log.append(new LogRecord.Undefine(decision.loggedId()));
        }
        return decision != null;
    }

    void forgetAll() {
        List.copyOf(decisions.keySet()).forEach(this::forget);
    }
}
