package io.turnout.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** RabbitMQ's load generator, run for what it delivers and not for its speed. */
@Tag("interop")
class PerfTestIT {
    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path data;

    // Without a prefetch, the client's reader can block on its own 1,000 deliveries and never read a commit's reply.
    @ParameterizedTest
    @ValueSource(
            strings = {
                "--flag persistent --confirm 100 --qos 50 --multi-ack-every 10",
                "--quorum-queue --ptxsize 100 --ctxsize 100 --qos 500"
            })
    void itConsumesAsManyMessagesAsItIsToldTo(String options) throws Exception {
        Program broker = programs.serve(data);
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // PerfTest insists on Logback, and the class path also has the logger of the command line.
                "-Dslf4j.provider=ch.qos.logback.classic.spi.LogbackServiceProvider",
                "-cp",
                System.getProperty("java.class.path"),
                "com.rabbitmq.perf.PerfTest",
                "--uri=amqp://127.0.0.1:" + broker.port(),
                "--queue=load",
                "--auto-delete=false",
                // Should delivery stall, it gives up and the failure shows how far it got.
                "--time=60",
                "--producers=2",
                "--pmessages=1000",
                "--cmessages=2000");
        builder.command().addAll(List.of(options.split(" ")));

        assertThat(programs.start(builder).awaitSuccess(), containsString("Consumer reached message limit"));
    }
}
