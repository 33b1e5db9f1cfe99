package io.turnout.benchmarks.capacity;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.benchmarks.process.ChildJvm;
import io.turnout.benchmarks.process.DataFolder;
import io.turnout.benchmarks.provider.Provider;
import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code turnout serve} with its defaults in a JVM of its own, which can be killed, started again and looked into. */
final class BrokerProcess implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    /** The JVM counts under "Other" what Netty allocates for itself as well as the JDK's direct buffers. */
    private static final Pattern DIRECT_MEMORY = Pattern.compile("Other \\(reserved=\\d+KB, committed=(\\d+)KB");

    private final DataFolder data;
    private final List<String> flags;
    private @Nullable ChildJvm jvm;
    private int starts;
    private int port;

    BrokerProcess(DataFolder data, List<String> flags) {
        this.data = data;
        this.flags = Stream.concat(Stream.of("-XX:+ExitOnOutOfMemoryError"), flags.stream())
                .toList();
    }

    void start() throws IOException, InterruptedException {
        Path log = data.path().resolveSibling("broker-" + ++starts + ".log");
        jvm = new ChildJvm(log, flags, Provider.TURNOUT.brokerCommand(data.path()));
        port = Integer.parseInt(jvm.awaitOutput(Provider.READY, START_LIMIT).group(2));
    }

    void kill() {
        jvm().kill();
    }

    int port() {
        return port;
    }

    /** A started connection. It has no failover, which would hide a broker that drops it. */
    Connection connect() throws JMSException {
        Connection connection = factory().createConnection();
        connection.start();
        return connection;
    }

    ConnectionFactory factory() {
        return new TurnoutConnectionFactory("amqp://" + Provider.HOST + ":" + port + "?failover=false");
    }

    long diskBytes() throws IOException {
        return data.bytes();
    }

    /** What is on the heap after a full collection. */
    LiveHeap heap() throws IOException {
        return LiveHeap.parse(diagnose("GC.class_histogram"));
    }

    /** Needs {@code -XX:NativeMemoryTracking}. */
    long directBytes() throws IOException {
        String summary = diagnose("VM.native_memory");
        Matcher matcher = DIRECT_MEMORY.matcher(summary);
        if (!matcher.find()) {
            throw new IOException("jcmd gave no figure for direct memory: " + summary);
        }
        return Long.parseLong(matcher.group(1)) << 10;
    }

    /** Needs Linux. */
    long descriptors() throws IOException {
        try (Stream<Path> open = Files.list(Path.of("/proc", Long.toString(jvm().pid()), "fd"))) {
            return open.count();
        }
    }

    @Override
    public void close() {
        if (jvm != null) {
            jvm.close();
        }
    }

    private ChildJvm jvm() {
        if (jvm == null) {
            throw new IllegalStateException("the broker has not been started");
        }
        return jvm;
    }

    private String diagnose(String command) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process process = new ProcessBuilder(jcmd, Long.toString(jvm().pid()), command)
                .redirectErrorStream(true)
                .start();
        try (InputStream output = process.getInputStream()) {
            return new String(output.readAllBytes(), UTF_8);
        }
    }
}
