package io.turnout.broker.internal.amqp091.jms;

import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.session.BranchId;
import io.turnout.broker.internal.core.session.Branches;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.InDoubt;
import io.turnout.broker.internal.core.session.XaFailure;
import java.util.Map;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The XA operations that belong to no session. */
final class XaCompletion {
    private static final Logger LOG = LoggerFactory.getLogger(XaCompletion.class);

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
            case "xa.list" -> {
                client.rights().checkAdministrator();
                results = Map.of(
                        "branches",
                        branches.inDoubt().stream().map(InDoubt::toTable).toList());
            }
            case "xa.decide" -> decide(client, arguments.text("name"), arguments.text("decision"));
            default -> branches.forget(xid(arguments));
        }
        responder.succeed(results);
    }

    private static void decide(Client operator, String name, String decision) {
        operator.rights().checkAdministrator();
        Branches branches = operator.realm().branches();
        BranchId id = branches.named(name);
        switch (decision) {
            case "commit" -> branches.decide(id, true);
            case "rollback" -> branches.decide(id, false);
            case "forget" -> branches.forget(id);
            default -> throw new XaFailure(XAException.XAER_INVAL, "unknown decision '" + decision + "'");
        }
        LOG.warn(
                "User '{}' decided on {} for XA branch {} in vhost '{}'",
                operator.rights().user(),
                decision,
                id,
                operator.host().name());
    }

    static BranchId xid(Table arguments) {
        return BranchId.of(arguments.table("xid"));
    }
}
