package io.turnout.benchmarks.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A JVM with this one's class path, whose output goes to a log and which runs in that log's folder. */
public final class ChildJvm implements AutoCloseable {
    private static final long POLL_MILLIS = 50;
    private static final long STOP_SECONDS = 20;

    private final Path log;
    private final Process process;

    public ChildJvm(Path log, List<String> flags, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", absoluteClassPath()));
        command.addAll(arguments);
        this.log = log;
        this.process = new ProcessBuilder(command)
                .directory(log.resolveSibling(".").toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    public MatchResult awaitOutput(Pattern pattern, Duration limit) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (System.nanoTime() - start < limit.toNanos()) {
            boolean exited = process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
            Matcher matcher = pattern.matcher(new String(Files.readAllBytes(log), UTF_8));
            if (matcher.find()) {
                return matcher.toMatchResult();
            }
            if (exited) {
                throw new IOException("the JVM exited with " + process.exitValue() + "; see " + log);
            }
        }
        throw new IOException("the JVM did not report within " + limit.toSeconds() + " s; see " + log);
    }

    public long pid() {
        return process.pid();
    }

    /** As {@code kill -9} does. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Asks first, so that a flight recording is written out. */
    @Override
    public void close() {
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS)
                .join();
        kill();
    }

    private static String absoluteClassPath() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
