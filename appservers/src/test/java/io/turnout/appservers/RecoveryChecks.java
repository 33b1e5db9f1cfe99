package io.turnout.appservers;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Kills between prepare and commit, each with a bean's transaction and a servlet's in that state. */
abstract class RecoveryChecks extends ServerFixture {
    private Relay relay;

    @Override
    String startBroker() throws IOException {
        broker.start();
        relay = new Relay(broker.port());
        return "amqp://127.0.0.1:" + relay.port();
    }

    @AfterAll
    void closeTheRelay() throws IOException {
        relay.close();
    }

    @Test
    void aKilledServerFinishesItsTransactionsExactlyOnce() throws Exception {
        CompletableFuture<String> call = haltBeforeCommit();

        server.kill();
        await().until(call::isCompletedExceptionally);
        assertThat(broker.preparedTransactions(), hasSize(2));
        relay.passCommits();
        server.start();

        assertOneEffectEach();
    }

    @Test
    void aKilledBrokersBranchesAreFinishedExactlyOnce() throws Exception {
        CompletableFuture<String> call = haltBeforeCommit();

        broker.kill();
        await().atMost(Program.PATIENCE).until(call::isDone);
        relay.passCommits();
        broker.start();

        assertOneEffectEach();
    }

    /** Returns the servlet's call, which is still waiting. */
    private CompletableFuture<String> haltBeforeCommit() throws Exception {
        relay.loseCommits();
        broker.send("orders", "ordered");
        CompletableFuture<String> call = server.askLater("invoice?asked");
        await().atMost(Program.PATIENCE).until(() -> relay.lostCommits() >= 2);
        assertThat(broker.preparedTransactions(), hasSize(2));
        assertThat(broker.drain("invoices"), is(empty()));
        return call;
    }

    private void assertOneEffectEach() throws Exception {
        await().atMost(Program.PATIENCE).until(broker::preparedTransactions, is(empty()));
        await().atMost(Program.PATIENCE).until(ledger::preparedBranches, is(empty()));

        // The bean takes orders in turn, so one that had come back would be invoiced before this one.
        broker.send("orders", "last");
        await().atMost(Program.PATIENCE).until(ledger::items, hasItem("last"));
        await().atMost(Program.PATIENCE).until(broker::preparedTransactions, is(empty()));

        assertThat(ledger.items(), containsInAnyOrder("ordered", "asked", "last"));
        assertThat(broker.drain("invoices"), containsInAnyOrder("ordered", "asked", "last"));
        assertThat(broker.drain("orders"), is(empty()));
    }
}
