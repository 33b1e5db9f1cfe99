package io.turnout.jms;

import static io.turnout.jms.Texts.nextText;
import static io.turnout.jms.Texts.send;
import static io.turnout.jms.Xids.errorOf;
import static io.turnout.jms.Xids.newXid;
import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XA_HEURCOM;
import static javax.transaction.xa.XAException.XA_HEURRB;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.emptyArray;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.broker.internal.security.Grant;
import io.turnout.broker.internal.security.PasswordHash;
import io.turnout.broker.internal.security.User;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Queue;
import jakarta.jms.XASession;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An operator completes a prepared branch, and its transaction manager comes back later. */
class HeuristicTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue in = broker.newQueue();
    private final Queue out = broker.newQueue();
    private final Xid xid = newXid();
    private final String name = xid.getFormatId() + ":01:02";
    private final XAOperator operator = new XAOperator(broker.factory(""));
    private final XAResource manager = new TurnoutXAConnectionFactory(broker.url("")).createRecoveryResource();

    @BeforeEach
    void prepareABranch() throws Exception {
        broker.fill(in, "a");
        XASession session = broker.xaSession(broker.url("failover=false"));
        session.getXAResource().start(xid, TMNOFLAGS);
        send(session, out, nextText(session.createConsumer(in)), "b");
        session.getXAResource().end(xid, TMSUCCESS);
        session.getXAResource().prepare(xid);
        session.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theManagerIsToldOfTheDecisionOverRestartsUntilItForgets(boolean commit) throws Exception {
        if (commit) {
            operator.commit(name);
        } else {
            operator.rollback(name);
        }
        broker.restart();

        assertThat(broker.drain(out), is(commit ? List.of("a", "b") : List.of()));
        assertThat(broker.drain(in), is(commit ? List.of() : List.of("a#2")));
        assertThat(manager.recover(TMSTARTRSCAN)[0].getFormatId(), is(xid.getFormatId()));
        assertThat(errorOf(() -> manager.commit(xid, false)), is(commit ? XA_HEURCOM : XA_HEURRB));
        assertThat(errorOf(() -> manager.rollback(xid)), is(commit ? XA_HEURCOM : XA_HEURRB));
        assertThat(errorOf(() -> manager.prepare(xid)), is(XAER_PROTO));
        XAResource worker = broker.xaSession(broker.url("failover=false")).getXAResource();
        assertThat(errorOf(() -> worker.start(xid, TMNOFLAGS)), is(XAER_DUPID));

        manager.forget(xid);
        broker.restart();

        assertThat(manager.recover(TMSTARTRSCAN), emptyArray());
        assertThat(errorOf(() -> manager.forget(xid)), is(XAER_NOTA));
    }

    @Test
    void theOperatorSeesWhatABranchHoldsAndCannotDecideTwice() throws Exception {
        Instant preparedAt = operator.branches().get(0).preparedAt();
        broker.restart();
        assertThat(
                operator.branches(),
                contains(new XAOperator.Branch(name, XAOperator.State.PREPARED, preparedAt, 2, 1)));
        assertThat(refusalOf(() -> operator.forget(name)), containsString("was not completed heuristically"));
        assertThat(refusalOf(() -> operator.commit("7:ab:cd")), containsString("no prepared branch 7:ab:cd"));

        operator.commit(name);

        assertThat(refusalOf(() -> operator.rollback(name)), containsString("was committed by an operator"));
        assertThat(
                operator.branches(),
                contains(new XAOperator.Branch(name, XAOperator.State.COMMITTED, preparedAt, 2, 1)));
        operator.forget(name);
        assertThat(operator.branches(), empty());
    }

    @Test
    void onlyAnAdministratorCanListOrDecide() throws Exception {
        broker.administer((core, accounts) -> {
            accounts.putUser(new User("app", PasswordHash.of("secret"), Set.of()));
            accounts.putGrant(Grant.full("app", "/"));
        });
        XAOperator app = new XAOperator(new TurnoutConnectionFactory("amqp://app:secret@127.0.0.1:" + broker.port()));

        assertThrows(JMSSecurityException.class, app::branches);
        assertThrows(JMSSecurityException.class, () -> app.rollback(name));

        manager.commit(xid, false);
    }

    private static String refusalOf(Background.Action action) {
        return assertThrows(JMSException.class, action::run).getMessage();
    }
}
