package io.turnout.broker.internal.simulation;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.lessThan;

import io.turnout.broker.internal.store.disk.SimulatedDisk;
import java.io.IOException;
import java.io.SyncFailedException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Random;
import java.util.SplittableRandom;

/** Takes one data folder through many crashes. The seed decides the work, the faults and whose turn it is. */
final class BrokerSimulation {
    private static final int MAX_STEPS = 200;
    private static final int DRAIN_ROUNDS = 60;

    final SimulatedDisk disk;
    private final Random random;
    private final Application application;
    private long nowMillis = 1_800_000_000_000L;
    private final InstantSource clock = () -> Instant.ofEpochMilli(nowMillis);
    private int crashes;

    BrokerSimulation(long seed) {
        // Neighbouring seeds would otherwise start alike.
        random = new Random(new SplittableRandom(seed).nextLong());
        disk = new SimulatedDisk(random);
        application = new Application(random, clock);
    }

    void run(int leastCrashes) throws IOException {
        while (crashes < leastCrashes) {
            live(recover());
            crash();
        }
        drain(recover());
    }

    private SimulatedBroker recover() throws IOException {
        while (true) {
            disk.planFaultInRecovery();
            try {
                SimulatedBroker broker = new SimulatedBroker(disk, clock);
                disk.heal();
                application.connect(broker);
                return broker;
            } catch (SimulatedDisk.Halted | SyncFailedException planted) {
                crash();
            }
        }
    }

    private void live(SimulatedBroker broker) {
        disk.planFault(MAX_STEPS / 2);
        for (int steps = random.nextInt(MAX_STEPS); steps > 0 && broker.failure == null; steps--) {
            step(broker);
            application.read();
        }
        if (broker.failure != null && !SimulatedDisk.isPlanted(broker.failure)) {
            throw new AssertionError("the broker failed by itself", broker.failure);
        }
    }

    private void step(SimulatedBroker broker) {
        int choice = random.nextInt(100);
        if (choice < 26) {
            application.act();
        } else if (choice < 54) {
            broker.turnCore(random.nextInt(3000));
        } else if (choice < 74) {
            broker.stepWriter();
        } else if (choice < 84) {
            broker.stepReader();
        } else if (choice < 94) {
            broker.stepMaintainer();
        } else {
            nowMillis += random.nextInt(random.nextInt(4) == 0 ? 8000 : 1200);
        }
    }

    private void crash() {
        crashes++;
        nowMillis += 1 + random.nextInt(2000);
        disk.crash();
    }

    /** All that the model still holds must reach the consumer. */
    private void drain(SimulatedBroker broker) {
        for (int round = 0; application.drain(); round++) {
            assertThat("rounds to drain the queues", round, lessThan(DRAIN_ROUNDS));
            nowMillis += 5000;
            broker.catchUp();
            application.read();
        }
    }
}
