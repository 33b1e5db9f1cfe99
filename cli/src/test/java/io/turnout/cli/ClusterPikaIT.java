package io.turnout.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("interop")
@EnabledOnOs(value = OS.LINUX, disabledReason = "It uses loopback addresses beyond 127.0.0.1")
class ClusterPikaIT {
    @RegisterExtension
    final Programs programs = new Programs();

    @Test
    void afterTheLeaderIsKilledPikaFindsEveryConfirmedMessageAtEachSurvivor(@TempDir Path folder) throws Exception {
        try (ClusterProcesses cluster = new ClusterProcesses(programs, folder)) {
            int leader = cluster.awaitWhole();
            List<String> ports = IntStream.range(0, 3)
                    .mapToObj(n -> cluster.ports().get((leader + n) % 3).toString())
                    .toList();
            ProcessBuilder command = new ProcessBuilder("/usr/bin/python3", "src/test/python/pika_cluster.py");
            command.command().addAll(ports);
            Program pika = programs.start(command);
            pika.awaitOutput(Pattern.compile("confirming"));

            cluster.process(leader).kill();

            assertThat(
                    pika.awaitSuccess().lines().toList(),
                    contains("confirming", "found all at " + ports.get(1), "found all at " + ports.get(2)));
        }
    }
}
