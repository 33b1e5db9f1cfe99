package io.turnout.wildfly;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A child process whose output goes to a log. It ends with this JVM at the latest. */
public class LoggedProcess implements AutoCloseable {
    private static final long POLL_MILLIS = 50;
    private static final long STOP_SECONDS = 20;

    private final Path log;
    private final Process process;

    public LoggedProcess(ProcessBuilder command, Path log) throws IOException {
        this.log = log;
        this.process =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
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
                throw exit();
            }
        }
        throw new IOException("the process did not report within " + limit.toSeconds() + " s; see " + log);
    }

    void awaitSuccess() throws IOException, InterruptedException {
        if (process.waitFor() != 0) {
            throw exit();
        }
    }

    private IOException exit() {
        return new IOException("the process exited with " + process.exitValue() + "; see " + log);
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
}
