package io.turnout.broker.internal.store;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.broker.internal.simulation.Seeds;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class StoreSimulationTest {
    private static final int LIVES = 20;

    @Test
    void whatWasCommittedSurvivesEveryCrash() {
        simulate(0, 25);
    }

    @Test
    @Tag("soak")
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void whatWasCommittedSurvivesAHundredThousandCrashes() {
        simulate(1000, 100_000 / LIVES);
    }

    @Test
    void theSimulationReportsLossWhenTheLogIsNotSynced() {
        List<String> findings = new ArrayList<>();
        for (int seed = 0; seed < 15; seed++) {
            StoreSimulation simulation = new StoreSimulation(seed);
            simulation.disk.ignoreSyncsOf(name -> name.endsWith(".log"));
            findings.add(
                    assertThrows(Throwable.class, () -> simulation.run(LIVES)).getMessage());
        }
        assertThat(findings, hasItem(containsString(StoreSimulation.LOSS)));
    }

    private static void simulate(long firstSeed, int seeds) {
        Seeds.run(firstSeed, seeds, seed -> new StoreSimulation(seed).run(LIVES));
    }
}
