package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.kernel.Table;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A prepared branch that its transaction manager has yet to finish with. */
public record InDoubt(BranchId id, State state, long preparedAtMillis, int sends, int receipts) {
    public static final String PREPARED_AT = "prepared-at";

    /** The names are in the log. */
    public enum State {
        PREPARED,
        COMMITTED,
        ROLLED_BACK
    }

    static InDoubt of(Table table) {
        return new InDoubt(
                BranchId.of(table),
                State.valueOf(table.text("state")),
                table.number(PREPARED_AT),
                (int) table.number("sends"),
                (int) table.number("receipts"));
    }

    Map<String, @Nullable Object> toTable() {
        Map<String, @Nullable Object> table = id.toTable();
        table.put("state", state.name());
        table.put(PREPARED_AT, preparedAtMillis);
        table.put("sends", sends);
        table.put("receipts", receipts);
        return table;
    }
}
