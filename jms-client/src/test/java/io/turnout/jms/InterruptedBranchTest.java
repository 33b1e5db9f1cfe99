package io.turnout.jms;

import static io.turnout.jms.Background.recordingIn;
import static io.turnout.jms.Texts.describe;
import static io.turnout.jms.Texts.next;
import static io.turnout.jms.Texts.nextText;
import static io.turnout.jms.Texts.send;
import static io.turnout.jms.Xids.errorOf;
import static io.turnout.jms.Xids.newXid;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAException.XA_RBROLLBACK;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.jms.CuttingProxy.Direction;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XASession;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A close, an outage or another thread comes between the steps of a branch. */
class InterruptedBranchTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue in = broker.newQueue();
    private final Queue out = broker.newQueue();
    private final Xid xid = newXid();
    private CuttingProxy proxy;
    private XASession session;
    private XAResource resource;

    @BeforeEach
    void open() throws Exception {
        proxy = broker.proxy();
        session = broker.xaSession(proxy.url(""));
        resource = session.getXAResource();
    }

    private void timeOutAsAManagerDoes() throws Exception {
        Background.run(() -> {
                    resource.end(xid, TMFAIL);
                    resource.rollback(xid);
                })
                .result();
    }

    @Test
    void aThreadWhoseBranchWasFailedByAnotherDoesNothingUntilItsNextBranch() throws Exception {
        broker.fill(in, "a");
        MessageConsumer consumer = session.createConsumer(in);
        resource.start(xid, TMNOFLAGS);
        next(consumer);

        timeOutAsAManagerDoes();

        assertThrows(TransactionRolledBackException.class, () -> send(session, out, "stray"));
        assertThrows(TransactionRolledBackException.class, consumer::receiveNoWait);
        Xid second = newXid();
        resource.start(second, TMNOFLAGS);
        send(session, out, describe(next(consumer)));
        resource.end(second, TMSUCCESS);
        resource.commit(second, true);
        assertThat(broker.drain(out), contains("a#2"));
    }

    @Test
    void aReceiveThatOutlastsItsBranchTakesNoMessage() throws Exception {
        MessageConsumer consumer = session.createConsumer(in);
        resource.start(xid, TMNOFLAGS);
        Thread worker = Thread.currentThread();
        Background<Void> manager = Background.run(() -> {
            await().until(() -> worker.getState() == Thread.State.TIMED_WAITING);
            timeOutAsAManagerDoes();
            broker.fill(in, "a");
        });

        assertThrows(TransactionRolledBackException.class, consumer::receive);

        manager.result();
        session.close();
        assertThat(broker.drain(in), contains("a"));
    }

    @Test
    void aThreadThatFailsItsOwnBranchMayGoOnWithoutOne() throws Exception {
        resource.start(xid, TMNOFLAGS);
        resource.end(xid, TMFAIL);
        resource.rollback(xid);

        send(session, out, "outside");

        assertThat(broker.drain(out), contains("outside"));
    }

    @Test
    void aSuspendedBranchIsCommittedAfterItsSessionHasClosed() throws Exception {
        resource.start(xid, TMNOFLAGS);
        send(session, out, "kept");
        resource.end(xid, TMSUSPEND);
        session.close();

        resource.end(xid, TMSUCCESS);
        resource.commit(xid, true);

        assertThat(broker.drain(out), contains("kept"));
        assertThat(errorOf(() -> resource.end(xid, TMSUCCESS)), is(XAER_NOTA));
    }

    @Test
    void aBranchCanStillBeFailedAfterItsSessionHasClosed() throws Exception {
        resource.start(xid, TMNOFLAGS);
        send(session, out, "failed");
        session.close();

        resource.end(xid, TMFAIL);

        assertThat(errorOf(() -> resource.commit(xid, true)), is(XA_RBROLLBACK));
        assertThat(broker.drain(out), empty());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBranchIsCompletedAfterItsContextHasClosed(boolean commit) throws Exception {
        broker.fill(in, "a");
        try (XAJMSContext context = new TurnoutXAConnectionFactory(broker.url("")).createXAContext()) {
            resource = context.getXAResource();
            resource.start(xid, TMNOFLAGS);
            String text = context.createConsumer(in).receiveBody(String.class);
            context.createProducer().send(out, text);
        }

        resource.end(xid, TMSUCCESS);
        resource.prepare(xid);
        if (commit) {
            resource.commit(xid, false);
        } else {
            resource.rollback(xid);
        }

        assertThat(broker.drain(out), is(commit ? List.of("a") : List.of()));
        assertThat(broker.drain(in), is(commit ? List.of() : List.of("a#2")));
    }

    @Test
    void aBranchLostInAnOutageIsReportedAsRolledBackWithoutWaitingForTheBroker() throws Exception {
        broker.fill(in, "a");
        resource.start(xid, TMNOFLAGS);
        send(session, out, nextText(session.createConsumer(in)));
        resource.end(xid, TMSUCCESS);

        proxy.goDown();
        await().until(() -> proxy.connectionsRefused() > 0);

        assertThat(errorOf(() -> resource.prepare(xid)), is(XA_RBCOMMFAIL));
        assertThat(errorOf(() -> resource.commit(xid, true)), is(XA_RBCOMMFAIL));
        assertThat(nextText(broker.connect("").createSession().createConsumer(in)), is("a"));
        assertThat(broker.drain(out), empty());
    }

    @Test
    void anEarlierSendThatAFailoverRepeatsStaysOutOfTheBranch() throws Exception {
        List<Object> outcomes = new CopyOnWriteArrayList<>();
        Message earlier = session.createTextMessage("earlier");
        proxy.lose(Direction.TO_BROKER);
        session.createProducer(out).send(earlier, recordingIn(outcomes));
        setDiskAlarm(true);
        proxy.cutOnceSomethingIsLost();
        await().until(() -> proxy.connectionsAccepted() > 1);
        session.createTemporaryQueue();

        Background<Void> start =
                Background.run(() -> resource.start(xid, TMNOFLAGS)).awaitBlocked();
        session.createTemporaryQueue();
        setDiskAlarm(false);
        start.result();
        resource.end(xid, TMFAIL);
        resource.rollback(xid);

        assertThat(outcomes, contains(earlier));
        assertThat(broker.drain(out), contains("earlier"));
    }

    private static void setDiskAlarm(boolean raised) {
        broker.administer((core, accounts) -> core.kernel().memory().setDiskAlarm(raised));
    }
}
