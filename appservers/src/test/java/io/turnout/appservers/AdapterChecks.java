package io.turnout.appservers;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import java.time.Duration;
import java.util.Map;
import org.hamcrest.Matcher;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** What the adapter must do in every server, in one life of that server. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class AdapterChecks extends ServerFixture {
    /** Netty's helper thread is named after its class, which the adapter has relocated. */
    static final Matcher<String> OUR_THREAD = matchesPattern("(?i).*(turnout|globalEventExecutor).*");

    @Test
    void aCommittedSendArrivesWithItsRow() throws Exception {
        assertThat(server.ask("invoice?tea"), is("ok"));

        assertThat(broker.drain("invoices"), contains("tea"));
        assertThat(ledger.items(), contains("tea"));
    }

    @Test
    void aRolledBackSendLeavesNeitherMessageNorRow() throws Exception {
        assertThat(server.ask("invoice-and-roll-back?coffee"), is("ok"));

        assertThat(broker.drain("invoices"), is(empty()));
        assertThat(ledger.items(), is(empty()));
    }

    @Test
    void aBeansRollbackUndoesItsWorkAndRedelivers() throws Exception {
        broker.send("orders", "jam", Map.of("rollbacks", 2));

        assertThat(broker.take("invoices"), is("jam on delivery 3"));
        await().until(ledger::items, contains("jam on delivery 3"));
    }

    @Test
    void aMessageThatAlwaysFailsBacksOffLetsOthersPassAndIsDeadLettered() throws Exception {
        long start = System.nanoTime();
        broker.send("orders", "poison");
        broker.send("orders", "bread");

        assertThat(broker.take("invoices"), is("bread"));
        assertThat(broker.take("DLQ.orders"), is("poison"));
        assertThat(Duration.ofNanos(System.nanoTime() - start), is(greaterThanOrEqualTo(Duration.ofSeconds(1 + 2))));
        assertThat(ledger.items(), contains("bread"));
    }

    @Test
    void aSelectorLeavesOtherMessagesInTheQueue() {
        broker.send("paints", "sky", Map.of("colour", "blue"));
        broker.send("paints", "rose", Map.of("colour", "red"));

        assertThat(broker.take("painted"), is("rose"));
        assertThat(broker.drain("paints"), contains("sky"));
    }

    @Test
    void aDurableSubscriptionKeepsWhatIsPublishedWhileTheWarIsUndeployed() throws Exception {
        // A bean subscribes in the background, so the first news may come too early.
        await().atMost(Program.PATIENCE).until(() -> {
            broker.publish("news", "early");
            return !broker.drain("headlines").isEmpty();
        });
        server.undeploy(War.SHOP);
        broker.publish("news", "missed");
        assertThat(broker.drain("headlines"), not(hasItem("missed")));

        server.deploy(War.SHOP);

        await().atMost(Program.PATIENCE).until(() -> broker.drain("headlines"), hasItem("missed"));
    }

    @Test
    void aBeanReadsAnObjectOfAnApplicationClass() {
        assertThat(server.ask("parcel?socks"), is("ok"));

        assertThat(broker.take("unpacked"), is("socks"));
    }

    @Test
    void aBeanAnswersPika() throws Exception {
        ProcessBuilder pika = new ProcessBuilder("/usr/bin/python3", "src/test/python/call.py", broker.urlWithLogin());

        assertThat(new Program(pika, folder, "pika").awaitSuccess(), is("call-1 hello pika\n"));
    }

    @Test
    void aSecondSessionOnAConnectionIsRefused() {
        assertThat(server.ask("two-sessions"), containsString(".jms.IllegalStateException"));
    }

    @Test
    void aPooledConnectionFailsWhileTheBrokerIsDownAndWorksAfterItsRestart() throws Exception {
        assertThat(server.ask("health"), is("ok"));

        broker.kill();
        try {
            await().atMost(Duration.ofSeconds(30)).until(() -> server.ask("health"), containsString(".jms."));
            assertThat(server.ask("invoice?lost"), containsString("Exception"));
        } finally {
            broker.start();
        }

        assertThat(server.ask("health"), is("ok"));
        assertThat(server.ask("invoice?milk"), is("ok"));
        assertThat(broker.drain("invoices"), contains("milk"));
        assertThat(ledger.items(), contains("milk"));
    }

    @Test
    void deliveryResumesAfterABrokerRestart() throws Exception {
        broker.kill();
        broker.start();

        broker.send("orders", "honey");

        assertThat(broker.take("invoices"), is("honey"));
        await().until(ledger::items, contains("honey"));
    }

    @Test
    void annotationsDefineAFactoryAndAQueue() throws Exception {
        server.deploy(War.DEFINED);
        try {
            broker.send("defined-in", "word");

            assertThat(broker.take("defined-out"), is("word"));
        } finally {
            server.undeploy(War.DEFINED);
        }
    }

    @Test
    void aWrongActivationPropertyIsRefusedByName() throws Exception {
        assertThat(server.refusalOf(War.BROKEN), allOf(containsString("'maxSession'"), containsString("'many'")));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void undeployingLeavesNoThreadOfOurs() throws Exception {
        assertThat(server.threads(), hasItem(OUR_THREAD));

        server.undeploy(War.SHOP);
        server.undeployAdapter();

        await().atMost(Duration.ofSeconds(30)).until(server::threads, not(hasItem(OUR_THREAD)));
    }
}
