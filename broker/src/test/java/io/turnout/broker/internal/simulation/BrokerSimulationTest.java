package io.turnout.broker.internal.simulation;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.broker.internal.store.log.CheckedFile;
import io.turnout.broker.internal.store.log.DamagedStoreException;
import io.turnout.broker.internal.store.log.StoreIdentity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BrokerSimulationTest {
    private static final int CRASHES_PER_SEED = 25;

    @Test
    void everyPromiseOutlivesEveryCrash() {
        simulate(0, 500);
    }

    @Test
    @Tag("soak")
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void everyPromiseOutlivesAHundredThousandCrashes() {
        simulate(1000, 100_000);
    }

    @Test
    void aSeedReplaysTheSameRun() throws IOException {
        BrokerSimulation first = new BrokerSimulation(1);
        BrokerSimulation second = new BrokerSimulation(1);

        first.run(CRASHES_PER_SEED);
        second.run(CRASHES_PER_SEED);

        assertThat(second.disk.changes(), is(first.disk.changes()));
        assertThat(second.disk.usedBytes(), is(first.disk.usedBytes()));
    }

    @Test
    void theSimulationReportsLossWhenTheLogIsNotSynced() {
        List<String> findings = new ArrayList<>();
        for (int seed = 0; seed < 15; seed++) {
            BrokerSimulation simulation = new BrokerSimulation(seed);
            simulation.disk.ignoreSyncsOf(name -> name.endsWith(".log"));
            findings.add(assertThrows(Throwable.class, () -> simulation.run(CRASHES_PER_SEED))
                    .getMessage());
        }

        assertThat(findings, hasItem(containsString(History.LOSS)));
    }

    @Test
    void theSimulationReachesCheckpointsAndNoticesWhenTheyAreNotSynced() {
        BrokerSimulation simulation = new BrokerSimulation(0);
        simulation.disk.ignoreSyncsOf(
                name -> name.equals(CheckedFile.DRAFT) && simulation.disk.list().contains(StoreIdentity.FILE));

        assertThat(
                assertThrows(DamagedStoreException.class, () -> simulation.run(CRASHES_PER_SEED))
                        .problem(),
                containsString("checkpoint"));
    }

    private static void simulate(long firstSeed, int crashes) {
        Seeds.run(firstSeed, crashes / CRASHES_PER_SEED, seed -> new BrokerSimulation(seed).run(CRASHES_PER_SEED));
    }
}
