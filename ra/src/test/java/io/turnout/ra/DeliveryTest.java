package io.turnout.ra;

import static io.turnout.ra.Server.queue;
import static io.turnout.ra.Server.topic;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import jakarta.jms.JMSContext;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryTest {
    @RegisterExtension
    final Server server = new Server();

    private Mdb bean(String type, String... properties) throws Exception {
        Mdb bean = new Mdb(server.adapter, properties);
        bean.spec.setDestination("in");
        bean.spec.setDestinationType(type);
        return bean;
    }

    @Test
    void aBeansReceiptAndSendsShareOneOutcome() throws Exception {
        Pool pool = server.pool();
        Mdb bean = bean("Queue");
        AtomicBoolean first = new AtomicBoolean(true);
        bean.body = text -> {
            try (JMSContext context = pool.factory.createContext()) {
                context.createProducer()
                        .send(
                                queue("out"),
                                text + " on " + Thread.currentThread().getName());
            }
            if (first.getAndSet(false)) {
                Server.TRANSACTIONS.setRollbackOnly();
            }
        };
        bean.deploy();

        server.send(queue("in"), "a");

        await().until(() -> bean.deliveries, containsInAnyOrder("a1", "a2"));
        bean.undeploy();
        assertThat(server.drain("out"), contains("a on " + Services.WORKER));
        assertThat(server.drain("in"), empty());
    }

    @ParameterizedTest
    @CsvSource({
        "true, useLocalTx=false",
        "true, useLocalTx=true",
        "false, useLocalTx=true",
        "false, acknowledgeMode=Auto-acknowledge",
        "false, acknowledgeMode=DUPS_OK_ACKNOWLEDGE"
    })
    void aMessageThatAlwaysFailsIsDeadLetteredAndLaterOnesFlow(boolean transacted, String mode) throws Exception {
        Mdb bean = bean("Queue", mode, "maxSessions=1");
        bean.transacted = transacted;
        bean.body = Integer::parseInt;
        server.send(queue("in"), "1", "x", "2");

        bean.deploy();

        await().until(() -> bean.deliveries, contains("11", "x1", "x2", "x3", "21"));
        bean.undeploy();
        assertThat(server.drain("DLQ.in"), contains("x"));
        assertThat(server.drain("in"), empty());
        assertThat(bean.endpointsInUse.get(), is(0));
    }

    @Test
    void aLocalTransactionFollowsTheContainersRollback() throws Exception {
        Mdb bean = bean("Queue", "useLocalTx=true");
        bean.body = text -> Server.TRANSACTIONS.setRollbackOnly();
        bean.deploy();

        server.send(queue("in"), "a");

        assertThat(server.receive("DLQ.in"), is("a"));
    }

    @Test
    void aBusyServerCostsTheMessageNoDelivery() throws Exception {
        Mdb bean = bean("Queue").deploy();
        bean.refusals.set(2);
        server.services.rejections.set(2);

        server.send(queue("in"), "a");

        await().until(() -> bean.deliveries, contains("a1"));
    }

    @Test
    void aMessageThatTheServerFailedToEnlistDoesNotReachTheBeanAndComesAgain() throws Exception {
        Mdb bean = bean("Queue").deploy();
        bean.missedEnlistments.set(1);

        server.send(queue("in"), "a");

        await().until(() -> bean.deliveries, contains("a2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"jakarta.jms.Queue", "javax.jms.Topic"})
    void sessionsWorkAtOnceAndDeactivationLetsThemFinish(String type) throws Exception {
        Mdb bean = bean(type, "maxSession=3");
        Semaphore gate = new Semaphore(0);
        bean.body = text -> gate.acquire();
        bean.deploy();
        server.send(type.endsWith("Queue") ? queue("in") : topic("in"), "a", "b", "c", "d");
        await().until(gate::getQueueLength, is(3));

        Thread undeploying = new Thread(bean::undeploy);
        undeploying.start();
        await().until(undeploying::getState, is(Thread.State.TIMED_WAITING));
        gate.release(4);
        undeploying.join();

        assertThat(bean.deliveries, containsInAnyOrder("a1", "b1", "c1"));
        assertThat(server.drain("in"), type.endsWith("Queue") ? contains("d") : empty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"subscriptionName=audit", "clientId=shop", "subscriptionName= "})
    void aDurableSubscriptionKeepsWhatItsSelectorMatchesWhileTheBeanIsAway(String naming) throws Exception {
        String[] properties = {"subscriptionDurability=Durable", "messageSelector=text <> 'b'", naming};
        bean("Topic", properties).deploy().undeploy();
        server.send(topic("in"), "a", "b", "c");

        Mdb bean = bean("Topic", properties).deploy();

        await().until(() -> bean.deliveries, containsInAnyOrder("a1", "c1"));
    }

    @ParameterizedTest
    @CsvSource({"false, 2", "true, 1"})
    void beansShareANonDurableSubscriptionOnlyIfTheyAsk(boolean share, int copies) throws Exception {
        String[] properties = {"subscriptionName=s", "shareSubscriptions=" + share, "maxSession=1"};
        List<Mdb> beans = List.of(
                bean("Topic", properties).deploy(), bean("Topic", properties).deploy());
        Supplier<List<String>> all =
                () -> beans.stream().flatMap(bean -> bean.deliveries.stream()).toList();

        server.send(topic("in"), "a");

        await().until(all::get, hasSize(copies));
        beans.forEach(Mdb::undeploy);
        assertThat(all.get(), hasSize(copies));
    }

    @Test
    void aBeanDeploysWhileTheBrokerIsDownAndOutlastsARestart() throws Exception {
        server.stopBroker();
        Mdb bean = bean("Queue").deploy();

        for (String text : List.of("a", "b")) {
            server.startBroker();
            server.send(queue("in"), text);
            await().until(() -> bean.deliveries, hasItem(text + "1"));
            server.stopBroker();
        }

        assertThat(bean.deliveries, contains("a1", "b1"));
    }

    @Test
    void aLongDeliveryHoldsUpNoOtherSessionAfterARestart() throws Exception {
        Mdb bean = bean("Topic", "maxSession=2", "subscriptionDurability=Durable");
        Semaphore gate = new Semaphore(0);
        AtomicBoolean first = new AtomicBoolean(true);
        bean.body = text -> gate.acquire(first.getAndSet(false) ? 1 : 0);
        bean.deploy();
        server.send(topic("in"), "slow");
        await().until(gate::hasQueuedThreads);

        try {
            server.stopBroker();
            server.startBroker();
            server.send(topic("in"), "a");
            await().until(() -> bean.deliveries, hasItem("a1"));
        } finally {
            gate.release();
        }

        Semaphore both = new Semaphore(0);
        bean.body = text -> both.acquire(text.equals("slow") ? 0 : 1);
        server.send(topic("in"), "b", "c");
        try {
            await().until(both::getQueueLength, is(2));
        } finally {
            both.release(2);
        }
    }

    @Test
    void aDeactivationThatWaitsForADeliveryHidesNoMessage() throws Exception {
        Mdb bean = bean("Queue", "maxSession=3");
        Semaphore gate = new Semaphore(0);
        bean.body = text -> gate.acquire();
        server.send(queue("in"), "slow");
        bean.deploy();
        await().until(gate::hasQueuedThreads);
        Thread undeploying = new Thread(bean::undeploy);
        undeploying.start();
        await().until(undeploying::getState, is(Thread.State.TIMED_WAITING));

        try {
            server.send(queue("in"), "a");
            assertThat(server.receive("in"), is("a"));
        } finally {
            gate.release(2);
            undeploying.join();
        }
    }

    @Test
    void aBeanMayStopItsOwnDelivery() throws Exception {
        Mdb bean = bean("Queue", "maxSession=1");
        bean.body = text -> bean.undeploy();
        server.send(queue("in"), "a", "b");

        bean.deploy();

        await().until(() -> bean.deliveries, contains("a1"));
        assertThat(server.receive("in"), is("b"));
    }

    @Test
    void stoppingTheAdapterEndsItsRetriesAndThreads() throws Exception {
        bean("Queue").deploy();
        server.pool().factory.createConnection().close();
        server.stopBroker();
        bean("Topic").deploy();

        server.adapter.stop();

        await().until(
                        () -> Thread.getAllStackTraces().keySet().stream()
                                .map(Thread::getName)
                                .toList(),
                        everyItem(not(startsWith("turnout"))));
    }

    @Test
    void anEmbeddedBrokerServesEveryAdapterAndFactoryOfTheServer() throws Exception {
        TurnoutManagedConnectionFactory source = new TurnoutManagedConnectionFactory();
        source.setUrl("embedded:");
        source.setClientId("another connection");
        Mdb bean = bean("Queue", "url=embedded:").deploy();

        try (JMSContext context = server.pool(source).factory.createContext()) {
            context.createProducer().send(queue("in"), "a");
        }

        await().until(() -> bean.deliveries, contains("a1"));
    }
}
