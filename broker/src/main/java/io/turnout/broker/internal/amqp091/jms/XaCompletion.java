package io.turnout.broker.internal.amqp091.jms;

import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.session.BranchId;
import io.turnout.broker.internal.core.session.Branches;
import java.util.Map;

/** The XA operations that belong to no session. */
final class XaCompletion {
    private XaCompletion() {}

    static void perform(Branches branches, String operation, Table arguments, Responder responder) {
        // Even "no such branch" must not be said of a commit that is not yet on disk.
        responder.afterSync();
        switch (operation) {
            case "xa.recover" -> {
                responder.succeed(Map.of(
                        "xids",
                        branches.inDoubt().stream().map(BranchId::toTable).toList()));
                return;
            }
            case "xa.prepare" -> {
                responder.succeed(Map.of("read-only", !branches.prepare(xid(arguments))));
                return;
            }
            case "xa.commit" -> branches.commit(xid(arguments), arguments.flag("one-phase"));
            case "xa.rollback" -> branches.rollBack(xid(arguments));
            default -> branches.forget(xid(arguments));
        }
        responder.succeed();
    }

    static BranchId xid(Table arguments) {
        return BranchId.of(arguments.table("xid"));
    }
}
