package io.turnout.appservers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process, with its children and what they have printed. */
final class Program {
    /** Long enough for a server to start on a busy machine. */
    static final Duration PATIENCE = Duration.ofMinutes(3);

    static final String JAVA = tool("java");

    /** A life is too short to repay the optimising compiler. */
    static final List<String> JVM_OPTIONS = List.of("-Xmx768m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final Path log;
    private final Process process;

    /** Logs to a new file in {@code folder}, whose name starts with {@code name}. */
    Program(ProcessBuilder builder, Path folder, String name) throws IOException {
        log = Files.createTempFile(Files.createDirectories(folder), name + "-", ".log");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    String output() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    /** Fails as soon as the process ends. */
    void awaitThat(String what, Callable<Boolean> condition) {
        await(what + " (see " + log + ")").atMost(PATIENCE).until(() -> {
            boolean alive = process.isAlive();
            boolean met = condition.call();
            assertTrue(met || alive, () -> "The process ended before " + what + ": see " + log);
            return met;
        });
    }

    void awaitOutput(String text) {
        awaitThat("printing " + text, () -> output().contains(text));
    }

    /** Makes the change, and returns what the process has printed by the time that {@code end} is among it. */
    String outputOf(Callable<?> change, String end) throws Exception {
        int start = output().length();
        change.call();
        Pattern pattern = Pattern.compile(end);
        awaitThat("printing " + end, () -> pattern.matcher(output()).find(start));
        return output().substring(start);
    }

    /** Waits for exit status 0, and returns the output. */
    String awaitSuccess() throws IOException, InterruptedException {
        int status = process.waitFor();
        assertEquals(0, status, output());
        return output();
    }

    /** The process itself, or the one that its start script began. */
    long jvmPid() {
        return family().filter(member -> member.info().command().orElse("").endsWith("java"))
                .findFirst()
                .orElseThrow()
                .pid();
    }

    /** Sends SIGKILL. */
    void kill() {
        List<ProcessHandle> family = family().toList();
        family.forEach(ProcessHandle::destroyForcibly);
        family.forEach(member -> member.onExit().join());
    }

    private Stream<ProcessHandle> family() {
        return process.isAlive() ? Stream.concat(process.descendants(), Stream.of(process.toHandle())) : Stream.empty();
    }
}
