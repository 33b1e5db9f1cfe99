package io.turnout.jms;

import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.next;
import static io.turnout.jms.Texts.send;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.access.ObjectBudget;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.XASession;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Nothing comes from the broker, because it is out of reach or has nothing to give. */
class OutageTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue queue = broker.newQueue();

    @Test
    void theNextHostOfTheListTakesOverWithTheTemporaryQueueAndItsMessages() throws Exception {
        CuttingProxy first = broker.proxy();
        CuttingProxy second = broker.proxy();
        Session session = broker.connectTo("amqp://127.0.0.1:" + first.port() + ",127.0.0.1:" + second.port())
                .createSession();
        Queue temporary = session.createTemporaryQueue();
        send(session, temporary, "before");
        assertThat(second.connectionsAccepted(), is(0));

        first.goDown();
        send(session, temporary, "after");

        assertThat(drain(session.createConsumer(temporary)), contains("before", "after"));
        assertThat(second.connectionsAccepted(), is(1));
    }

    @Test
    void thePauseBetweenTriesDoubles() throws Exception {
        CuttingProxy proxy = broker.proxy();
        CompletableFuture<JMSException> gaveUp = new CompletableFuture<>();
        broker.connectTo("amqp://127.0.0.1:" + proxy.port() + "?reconnectDelay=10&reconnectTimeout=1000")
                .setExceptionListener(gaveUp::complete);

        proxy.goDown();

        assertThat(gaveUp.get().getMessage(), containsString("reconnectTimeout"));
        // At a steady 10 ms there would be about a hundred.
        assertThat(proxy.connectionsRefused(), both(greaterThan(1)).and(lessThan(11)));
    }

    @Test
    void noCallHangsOnASilentNetworkEvenWithoutHeartbeats() throws Exception {
        CuttingProxy proxy = broker.proxy();
        String url = proxy.url("heartbeat=0&connectTimeout=2000&sendTimeout=2000&requestTimeout=2000&closeTimeout=500");
        broker.fill(queue, "a");
        Message unacknowledged = next(
                broker.connectTo(url).createSession(Session.CLIENT_ACKNOWLEDGE).createConsumer(queue));
        Session transacted = broker.connectTo(url).createSession(Session.SESSION_TRANSACTED);
        send(transacted, queue, "b");
        Session sending = broker.connectTo(url).createSession();
        Session subscribing = broker.connectTo(url).createSession();
        MessageConsumer consumer = broker.connectTo(url).createSession().createConsumer(broker.newQueue());
        XAResource resource = broker.xaSession(url).getXAResource();
        Connection opening = broker.connectTo(url);
        Connection closing = broker.connectTo(url);
        closing.createSession().createConsumer(queue);

        proxy.fallSilent();
        List<Background<Void>> calls = Stream.<Background.Action>of(
                        unacknowledged::acknowledge,
                        transacted::commit,
                        () -> send(sending, queue, "c"),
                        () -> subscribing.createConsumer(queue),
                        () -> consumer.receive(1),
                        opening::createSession,
                        () -> new TurnoutConnectionFactory(url).createConnection())
                .map(Background::run)
                .toList();

        assertThat(Xids.errorOf(() -> resource.commit(Xids.newXid(), false)), is(XAER_RMFAIL));
        closing.close();
        calls.forEach(call -> assertThrows(JMSException.class, call::result));
        proxy.goDown();
    }

    @Test
    void anIdleTransactedPollerUsesNoDiskOrMemoryAndLeavesNoBranch() throws Exception {
        Session session = broker.session(Session.SESSION_TRANSACTED);
        XASession xa = broker.xaSession(broker.url(""));
        xa.createConsumer(queue).close();
        long logged = measure(core -> core.kernel().log().changes());
        long objects = measure(OutageTest::objectBytes);
        long memory = measure(core -> core.kernel().memory().usedBytes());

        for (int poll = 0; poll < 100; poll++) {
            try (MessageConsumer consumer = session.createConsumer(queue)) {
                assertThat(consumer.receiveNoWait(), nullValue());
                session.commit();
            }
            Xid xid = Xids.newXid();
            xa.getXAResource().start(xid, TMNOFLAGS);
            try (MessageConsumer consumer = xa.createConsumer(queue)) {
                assertThat(consumer.receiveNoWait(), nullValue());
            }
            xa.getXAResource().end(xid, TMSUCCESS);
            assertThat(xa.getXAResource().prepare(xid), is(XAResource.XA_RDONLY));
            assertThat(Xids.errorOf(() -> xa.getXAResource().rollback(xid)), is(XAER_NOTA));
        }

        assertThat(measure(core -> core.kernel().log().changes()), is(logged));
        assertThat(measure(OutageTest::objectBytes), lessThanOrEqualTo(objects));
        assertThat(measure(core -> core.kernel().memory().usedBytes()), lessThanOrEqualTo(memory));
    }

    @Test
    void whatALostSessionLeavesBehindIsCounted() throws Exception {
        Session staying = broker.session(Session.AUTO_ACKNOWLEDGE);
        send(staying, queue, "makes the queue");
        CuttingProxy proxy = broker.proxy();
        long before = measure(OutageTest::objectBytes);
        send(broker.connectTo(proxy.url("failover=false")).createSession(), queue, "leaves a mark");

        proxy.goDown();

        await().until(() -> measure(OutageTest::objectBytes), is(before + ObjectBudget.SEND_MARK_BYTES));
    }

    private static long objectBytes(Core core) {
        return core.realm("/").host().quotas().objects().usedBytes();
    }

    private static long measure(ToLongFunction<Core> figure) {
        AtomicLong result = new AtomicLong();
        broker.administer((core, accounts) -> result.set(figure.applyAsLong(core)));
        return result.get();
    }
}
