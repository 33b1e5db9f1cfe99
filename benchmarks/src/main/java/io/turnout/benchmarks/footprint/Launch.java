package io.turnout.benchmarks.footprint;

import io.turnout.benchmarks.process.DataFolder;
import io.turnout.benchmarks.process.Ports;
import io.turnout.internal.amqp.Frames;
import io.turnout.wildfly.Checkout;
import io.turnout.wildfly.LoggedProcess;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;

/** The figures of one {@code ./turnout serve} on a fresh data folder, with no JVM flags. Needs Linux. */
record Launch(double answerMillis, double residentMegabytes, double busyMillisPerSecond) {
    private static final Duration START_LIMIT = Duration.ofSeconds(30);
    private static final Duration SETTLING = Duration.ofSeconds(5);
    private static final Duration IDLING = Duration.ofSeconds(10);
    private static final int RETRY_MILLIS = 5;
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+) kB");

    static Launch measure(Path folder) throws IOException, InterruptedException {
        int port = Ports.free();
        try (DataFolder data = DataFolder.within(folder)) {
            ProcessBuilder serve = new ProcessBuilder(
                    Checkout.file("turnout").toString(),
                    "serve",
                    "--port=" + port,
                    "--http-port=0",
                    "--data-dir=" + data.path());
            serve.environment().remove("JAVA_OPTS");
            long start = System.nanoTime();
            try (LoggedProcess broker = new LoggedProcess(serve, folder.resolve("broker.log"))) {
                awaitAnswer(port, start);
                double answerMillis = (System.nanoTime() - start) / 1e6;
                Thread.sleep(SETTLING.toMillis());
                Duration before = processorTime(broker.pid());
                Thread.sleep(IDLING.toMillis());
                double busyMillis = processorTime(broker.pid()).minus(before).toMillis();
                return new Launch(answerMillis, residentMegabytes(broker.pid()), busyMillis / IDLING.toSeconds());
            }
        }
    }

    private static void awaitAnswer(int port, long start) throws IOException, InterruptedException {
        while (System.nanoTime() - start < START_LIMIT.toNanos()) {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                socket.setSoTimeout((int) START_LIMIT.toMillis());
                socket.getOutputStream().write(Frames.PROTOCOL_HEADER);
                if (socket.getInputStream().read() >= 0) {
                    return;
                }
            } catch (ConnectException notYet) {
                Thread.sleep(RETRY_MILLIS);
            }
        }
        throw new IOException("the broker did not answer within " + START_LIMIT.toSeconds() + " s");
    }

    private static Duration processorTime(long pid) {
        return ProcessHandle.of(pid).orElseThrow().info().totalCpuDuration().orElseThrow();
    }

    private static double residentMegabytes(long pid) throws IOException {
        String status = Files.readString(Path.of("/proc", Long.toString(pid), "status"));
        String kibibytes =
                RESIDENT.matcher(status).results().findFirst().orElseThrow().group(1);
        return Long.parseLong(kibibytes) * 1024 / 1e6;
    }
}
