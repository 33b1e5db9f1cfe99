package io.turnout.compatibility.importing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A process that a test has started, and all that it has printed. */
final class Child implements AutoCloseable {
    private final Path log;
    private final Process process;

    Child(ProcessBuilder builder, Path folder) throws IOException {
        log = Files.createTempFile(folder, "child", ".log");
        process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }

    static Child java(Path folder, List<String> arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        builder.command().add("-XX:TieredStopAtLevel=1");
        builder.command().addAll(arguments);
        return new Child(builder, folder);
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    String output() throws IOException {
        return Files.readString(log);
    }

    void awaitOutput(String text) throws IOException {
        await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(3))
                .until(() -> !process.isAlive() || output().contains(text));
        if (!process.isAlive()) {
            throw new AssertionError("It ended too soon: " + output());
        }
    }

    int awaitExit() throws InterruptedException {
        return process.waitFor();
    }

    /** Sends SIGKILL, to what it has started too. */
    @Override
    public void close() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }
}
