package io.turnout.benchmarks.startup;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import io.turnout.benchmarks.process.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstMessagesTest {
    /** One class of each part that would add to a cold start. */
    private static final Set<String> NEEDLESS = Set.of(
            "io.netty.channel.epoll.Native",
            "io.netty.channel.nio.NioIoHandler",
            "io.netty.buffer.AdaptivePoolingAllocator",
            "io.netty.handler.ssl.SslContext",
            "com.fasterxml.jackson.core.JsonFactory",
            "org.apache.qpid.protonj2.types.Symbol",
            "org.mapdb.Serializer",
            "java.util.logging.LogManager$RootLogger",
            "javax.crypto.SecretKeyFactory");

    @Test
    void anEmbeddedBrokerLoadsNothingThatAFirstMessageDoesNotNeed(@TempDir Path folder) throws Exception {
        List<String> flags = List.of("-Xlog:class+load:file=classes.txt:none");
        List<String> arguments = List.of(FirstMessages.class.getName(), EmbeddedProvider.TURNOUT.name());
        try (ChildJvm jvm = new ChildJvm(folder.resolve("jvm.log"), flags, arguments)) {
            jvm.awaitOutput(FirstMessages.REPORT, Duration.ofSeconds(50));
        }

        List<String> loaded = Files.readAllLines(folder.resolve("classes.txt")).stream()
                .map(line -> line.substring(0, line.indexOf(' ')))
                .toList();
        assertThat(loaded.contains("io.turnout.broker.internal.core.Core"), is(true));
        assertThat(loaded.stream().filter(NEEDLESS::contains).toList(), empty());
    }
}
