package io.turnout.tck;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The runner's end of a {@link Worker}. */
final class WorkerProcess implements AutoCloseable {
    private final Path log;
    private final Process process;
    private final PrintWriter requests;
    private final BufferedReader answers;

    WorkerProcess(String classPath, Path home, String factory, String url, int timeoutMillis) throws IOException {
        log = home.resolve("log.txt");
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        // The tests mostly sleep, so many JVMs share few cores.
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Djms_timeout=" + timeoutMillis,
                        "-Duser=guest",
                        "-Dpassword=guest",
                        "-Dplatform.mode=standalone",
                        "-Dvehicle=standalone",
                        "-cp",
                        classPath,
                        Worker.class.getName(),
                        home.resolve("data").toString(),
                        factory,
                        url)
                .redirectError(log.toFile())
                .start();
        requests = new PrintWriter(process.outputWriter(UTF_8), true);
        answers = process.inputReader(UTF_8);
    }

    Path log() {
        return log;
    }

    /** Why the test failed, if it did. One that outlasts the limit ends the worker. */
    Optional<String> run(String test, Duration limit) {
        CompletableFuture<?> watchdog = CompletableFuture.runAsync(
                process.toHandle()::destroyForcibly,
                CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS));
        requests.println(test);
        String answer = answers.lines()
                .filter(line -> line.equals(Worker.PASSED) || line.startsWith(Worker.FAILED))
                .findFirst()
                .orElse(Worker.FAILED + "The worker ended, or gave no answer in " + limit.toSeconds() + " s");
        watchdog.cancel(false);
        return answer.equals(Worker.PASSED) ? Optional.empty() : Optional.of(answer.substring(Worker.FAILED.length()));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
