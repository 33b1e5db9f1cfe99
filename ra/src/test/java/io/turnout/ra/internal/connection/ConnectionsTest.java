package io.turnout.ra.internal.connection;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class ConnectionsTest {
    private final Connections connections = new Connections();

    private static Thread start(Runnable task) {
        Thread thread = new Thread(task);
        thread.start();
        return thread;
    }

    @Test
    void aSlowCloseHoldsUpOnlyItsSuccessor() throws Exception {
        Target slow = new Target("embedded:", null, null, "slow");
        SharedConnection first = connections.acquire(slow);
        FutureTask<SharedConnection> other = new FutureTask<>(() -> connections.acquire(slow.withoutClientId()));
        FutureTask<SharedConnection> successor = new FutureTask<>(() -> connections.acquire(slow));

        // Closing needs this monitor.
        synchronized (first) {
            await().until(start(() -> connections.release(first))::getState, is(Thread.State.BLOCKED));
            start(other);
            await().until(other::isDone);
            await().until(start(successor)::getState, is(Thread.State.WAITING));
        }

        assertThat(successor.get(), is(not(first)));
        connections.close();
    }
}
