package io.turnout.jms;

import io.turnout.jms.internal.session.BranchId;
import io.turnout.jms.internal.session.RecoveryResource;
import jakarta.jms.JMSException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Completes prepared XA branches in place of a transaction manager that cannot. The factory's user must be an
 * administrator. Each call makes a connection of its own, and returns once its effect is on the broker's disk.
 */
public final class XAOperator {
    /** {@code COMMITTED} and {@code ROLLED_BACK} are an operator's decisions, which the manager has yet to forget. */
    public enum State {
        PREPARED,
        COMMITTED,
        ROLLED_BACK
    }

    /**
     * A prepared branch that its transaction manager has yet to finish with.
     *
     * @param xid the format ID, global ID and branch qualifier, with colons between and the last two in hexadecimal
     * @param sends how many messages it sent
     * @param receipts how many messages it received
     */
    public record Branch(String xid, State state, Instant preparedAt, int sends, int receipts) {}

    private final RecoveryResource broker;

    public XAOperator(TurnoutConnectionFactory factory) {
        this.broker = new RecoveryResource(() -> factory.connectWithoutClientId(null, null));
    }

    public List<Branch> branches() throws JMSException {
        return broker.ask("xa.list", Map.of()).orThrow().results().get("branches") instanceof List<?> tables
                ? tables.stream().map(table -> branchOf((Map<?, ?>) table)).toList()
                : List.of();
    }

    /** The manager will be told {@code XA_HEURCOM}. */
    public void commit(String xid) throws JMSException {
        decide(xid, "commit");
    }

    /** The manager will be told {@code XA_HEURRB}. */
    public void rollback(String xid) throws JMSException {
        decide(xid, "rollback");
    }

    /** Drops the record of a decision, for a manager that will never come to ask. */
    public void forget(String xid) throws JMSException {
        decide(xid, "forget");
    }

    private void decide(String xid, String decision) throws JMSException {
        broker.ask("xa.decide", Map.of("name", xid, "decision", decision)).orThrow();
    }

    private static Branch branchOf(Map<?, ?> table) {
        return new Branch(
                BranchId.ofTable(table).toString(),
                State.valueOf(String.valueOf(table.get("state"))),
                Instant.ofEpochMilli(number(table, "prepared-at")),
                (int) number(table, "sends"),
                (int) number(table, "receipts"));
    }

    private static long number(Map<?, ?> table, String name) {
        return table.get(name) instanceof Number number ? number.longValue() : 0;
    }
}
