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
import static org.hamcrest.Matchers.emptyArray;
import static org.hamcrest.Matchers.is;

import io.turnout.broker.internal.core.session.Branches;
import jakarta.jms.Queue;
import jakarta.jms.XASession;
import java.util.List;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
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
        broker.administer((core, accounts) -> {
            Branches branches = core.realm("/").branches();
            branches.decide(branches.inDoubt().get(0).id(), commit);
        });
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
}
