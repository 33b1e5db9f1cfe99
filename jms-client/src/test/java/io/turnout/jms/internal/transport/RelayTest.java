package io.turnout.jms.internal.transport;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;

class RelayTest {
    @Test
    void aBurstOfShortTasksWakesTwoThreads() {
        Queue<Runnable> woken = new ArrayDeque<>();
        Relay relay = new Relay(woken::add);
        List<Integer> done = new ArrayList<>();
        for (int task : List.of(1, 2, 3, 4)) {
            relay.execute(() -> done.add(task));
        }
        assertThat(woken.size(), is(1));

        woken.remove().run();

        assertThat(done, contains(1, 2, 3, 4));
        assertThat(woken.size(), is(1));
    }

    @Test
    void tasksThatWaitForEachOtherAllRun() throws InterruptedException {
        Relay relay = new Relay(task -> new Thread(task).start());
        Phaser everyone = new Phaser(50);
        for (int task = 0; task < 50; task++) {
            relay.execute(everyone::arriveAndAwaitAdvance);
        }

        assertThat(everyone.awaitAdvanceInterruptibly(0), is(1));
    }
}
