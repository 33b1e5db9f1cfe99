package io.turnout.broker.internal.amqp091.jms;

import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.session.BranchId;
import io.turnout.broker.internal.core.session.Branches;
import io.turnout.broker.internal.core.session.Client;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The XA operations that belong to no session. */
final class XaCompletion {
    private XaCompletion() {}

    static void perform(Client client, String operation, Table arguments, Responder responder) {
        // Even "no such branch" must not be said of a commit that is not yet on disk.
        responder.afterSync();
        Branches branches = client.realm().branches();
        Map<String, @Nullable Object> results = Map.of();
        switch (operation) {
            case "xa.recover" ->
                results = Map.of(
                        "xids",
                        branches.inDoubt().stream()
                                .map(branch -> branch.id().toTable())
                                .toList());
            case "xa.end-closed" -> branches.endClosed(xid(arguments), (int) arguments.number("flags", 0));
            case "xa.prepare" -> results = Map.of("read-only", !branches.prepare(xid(arguments)));
            case "xa.commit" -> branches.commit(xid(arguments), arguments.flag("one-phase"));
            case "xa.rollback" -> branches.rollBack(xid(arguments));
            default -> branches.forget(xid(arguments));
        }
        responder.succeed(results);
    }

    static BranchId xid(Table arguments) {
        return BranchId.of(arguments.table("xid"));
    }
}
