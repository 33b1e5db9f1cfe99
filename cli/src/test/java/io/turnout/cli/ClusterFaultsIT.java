package io.turnout.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.anyOf;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Nothing confirmed is lost, doubled, reordered or undone, whatever befalls the leader: see {@link Flow}. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It sends signals, and uses loopback addresses beyond 127.0.0.1")
class ClusterFaultsIT {
    private enum Fault {
        KILL,
        CUT_BOTH_WAYS,
        PAUSE,
        KILL_ALL,
        MUTE,
        DEAFEN
    }

    @RegisterExtension
    final Programs programs = new Programs();

    private ClusterProcesses cluster;

    @BeforeEach
    void startCluster(@TempDir Path folder) throws IOException {
        cluster = new ClusterProcesses(programs, folder);
    }

    @AfterEach
    void stopCluster() throws Exception {
        cluster.close();
    }

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void whatWasConfirmedOutlivesAFewFaults() throws Exception {
        underLoad(List.of(Fault.KILL, Fault.CUT_BOTH_WAYS, Fault.PAUSE));
    }

    @Test
    @Tag("soak")
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void whatWasConfirmedOutlivesOverAHundredFaults() throws Exception {
        List<Fault> faults = new ArrayList<>();
        IntStream.range(0, 17).forEach(round -> faults.addAll(List.of(Fault.values())));
        Collections.shuffle(faults, new Random(faults.size()));
        underLoad(faults);
    }

    @Test
    @Tag("soak")
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void theCheckerCatchesAClusterThatHasForgottenWhatItConfirmed(@TempDir Path earlier) throws Exception {
        try (MixedLoad load = new MixedLoad(cluster.url(), cluster.ports())) {
            load.awaitProgress();
            cluster.killAll();
            for (int node : ClusterProcesses.ALL) {
                copy(cluster.data(node), earlier.resolve("n" + node));
            }
            cluster.start(ClusterProcesses.ALL);
            load.awaitProgress();
            load.awaitProgress();
            cluster.killAll();
            for (int node : ClusterProcesses.ALL) {
                Files.move(cluster.data(node), earlier.resolve("later" + node));
                Files.move(earlier.resolve("n" + node), cluster.data(node));
            }
            cluster.start(ClusterProcesses.ALL);

            Throwable finding = assertThrows(Throwable.class, () -> {
                load.awaitProgress();
                load.finish();
            });

            assertThat(finding.toString(), anyOf(containsString("may be missing"), containsString("back again")));
        }
    }

    private void underLoad(List<Fault> faults) throws Exception {
        Random random = new Random(faults.size());
        try (MixedLoad load = new MixedLoad(cluster.url(), cluster.ports())) {
            for (Fault fault : faults) {
                int leader = cluster.awaitWhole();
                load.awaitProgress();
                long moment = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(random.nextInt(500));
                load.runUntil(() -> System.nanoTime() > moment);
                System.out.println(fault + " of n" + leader);
                inflict(fault, leader, load, random.nextBoolean());
            }
            cluster.awaitWhole();
            load.awaitProgress();
            System.out.println(load.finish() + " messages came through " + faults.size() + " faults");
        } catch (Exception | AssertionError e) {
            throw new AssertionError(e + cluster.logs(), e);
        }
    }

    /** A fault that lasts is mended only once every client has moved on. Another is mended as they move. */
    private void inflict(Fault fault, int leader, MixedLoad load, boolean lasts) throws Exception {
        switch (fault) {
            case KILL -> cluster.process(leader).kill();
            case PAUSE -> cluster.process(leader).signal("STOP");
            case MUTE -> cluster.network().mute(leader);
            case DEAFEN -> cluster.network().deafen(leader);
            case CUT_BOTH_WAYS -> {
                cluster.network().mute(leader);
                cluster.network().deafen(leader);
            }
            case KILL_ALL -> {
                cluster.killAll();
                cluster.start(ClusterProcesses.ALL);
                return;
            }
        }
        cluster.awaitLeaderOtherThan(leader);
        if (lasts) {
            load.awaitProgress();
        }
        switch (fault) {
            case KILL -> cluster.start(List.of(leader));
            case PAUSE -> cluster.process(leader).signal("CONT");
            default -> cluster.network().heal();
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }
}
