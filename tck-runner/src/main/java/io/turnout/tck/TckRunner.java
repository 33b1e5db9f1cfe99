package io.turnout.tck;

import io.turnout.jms.TurnoutConnectionFactory;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Shares the TCK's tests among worker JVMs and counts the results. */
@Command(
        name = "tck-runner",
        description = "Runs the standalone tests of the Jakarta Messaging TCK against Turnout's broker.",
        mixinStandardHelpOptions = true,
        version = "Turnout 0.1.0",
        showDefaultValues = true,
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class TckRunner implements Callable<Integer> {
    private static final Duration TEST_LIMIT = Duration.ofMinutes(5);

    private final AtomicInteger failed = new AtomicInteger();

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--classes",
            required = true,
            paramLabel = "PATH",
            description = "A folder or jar of the compiled TCK, or of another client. Repeat it for each.")
    private List<Path> classes;

    @Option(names = "--workers", paramLabel = "N", defaultValue = "12", description = "JVMs, each with a broker.")
    private int workers;

    @Option(names = "--timeout", paramLabel = "MILLIS", defaultValue = "2000", description = "The TCK's jms_timeout.")
    private int timeoutMillis;

    @Option(
            names = "--factory",
            paramLabel = "CLASS",
            description = "A connection factory with a constructor that takes the URL, and setClientID.")
    private String factory = TurnoutConnectionFactory.class.getName();

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "amqp://127.0.0.1:{port}",
            description = "The factory's URL, where {port} is that of the worker's broker.")
    private String url;

    @Option(
            names = "--output",
            paramLabel = "DIR",
            defaultValue = "target/tck",
            description = "Each run makes a folder here for its logs and broker data.")
    private Path output;

    @Option(
            names = "--max-failures",
            paramLabel = "N",
            defaultValue = "40",
            description = "Starts no test after so many failures.")
    private int maxFailures;

    @Parameters(paramLabel = "NAME", description = "Runs only tests whose package.Class#method contains one of these.")
    private List<String> names = new ArrayList<>();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new TckRunner()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        require(
                workers > 0 && timeoutMillis > 0 && maxFailures > 0,
                "--workers, --timeout and --max-failures must be at least 1");
        classes.forEach(path -> require(Files.exists(path), "--classes names " + path + ", which does not exist"));
        List<String> tests = Suite.testsIn(classes).stream()
                .filter(test -> names.isEmpty() || names.stream().anyMatch(test::contains))
                .toList();
        require(
                !tests.isEmpty(),
                "No test of the TCK is in " + classes + (names.isEmpty() ? "" : " with a name like " + names));

        Path folder = Files.createTempDirectory(Files.createDirectories(output), "run-");
        String classPath = Stream.of(List.of(System.getProperty("java.class.path"), folder), classes)
                .flatMap(List::stream)
                .map(Object::toString)
                .collect(Collectors.joining(File.pathSeparator));
        PrintWriter out = spec.commandLine().getOut();
        require(
                Suite.compilePort(classPath, folder, spec.commandLine().getErr()),
                "The porting class does not compile against " + classes + "; add the TCK's common classes");
        out.printf("Running %d tests, with logs in %s%n", tests.size(), folder);
        int passed = runAll(tests, classPath, folder);
        out.printf("%d passed, %d failed, %d not run%n", passed, failed.get(), tests.size() - passed - failed.get());
        return passed == tests.size() ? 0 : 1;
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }

    private int runAll(List<String> tests, String classPath, Path folder)
            throws InterruptedException, ExecutionException {
        Queue<String> waiting = new ConcurrentLinkedQueue<>(tests);
        Callable<Integer> lane = () -> drain(waiting, classPath, folder);
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            int passed = 0;
            for (Future<Integer> count :
                    threads.invokeAll(Collections.nCopies(Math.min(workers, tests.size()), lane))) {
                passed += count.get();
            }
            return passed;
        } finally {
            threads.shutdown();
        }
    }

    /** A failed test may leave connections open, so its worker is replaced and one fault is reported once. */
    private int drain(Queue<String> waiting, String classPath, Path folder) throws IOException {
        int passed = 0;
        while (!waiting.isEmpty()) {
            Path home = Files.createTempDirectory(folder, "worker-");
            try (WorkerProcess worker = new WorkerProcess(classPath, home, factory, url, timeoutMillis)) {
                for (String test = waiting.poll(); test != null; test = waiting.poll()) {
                    Optional<String> failure = worker.run(test, TEST_LIMIT);
                    if (failure.isPresent()) {
                        spec.commandLine()
                                .getOut()
                                .printf("FAILED %s%n  %s%n  %s%n", test, failure.get(), worker.log());
                        if (failed.incrementAndGet() >= maxFailures) {
                            waiting.clear();
                        }
                        break;
                    }
                    passed++;
                }
            }
        }
        return passed;
    }
}
