package io.turnout.tck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** A JVM with a durable broker. It reads one test's name a line, and answers each with a line. */
final class Worker {
    static final String PASSED = "passed";
    static final String FAILED = "failed: ";

    private Worker() {}

    /** Takes the data folder, the factory's class and its URL. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        PrintStream answers = new PrintStream(System.out, true, UTF_8);
        System.setOut(System.err);
        BrokerConfig config = BrokerConfig.builder()
                .port(0)
                .dataDirectory(Path.of(arguments[0]))
                .build();
        try (Broker broker = Broker.start(config)) {
            installPort(arguments[1], arguments[2].replace("{port}", Integer.toString(broker.port())));
            Launcher launcher = LauncherFactory.create();
            new BufferedReader(new InputStreamReader(System.in, UTF_8))
                    .lines()
                    .forEach(test -> answers.println(run(launcher, test)));
        }
        // The runner has gone, and tests leave threads behind.
        System.exit(0);
    }

    private static void installPort(String factory, String url) throws ReflectiveOperationException {
        Properties properties = new Properties();
        properties.setProperty("porting.ts.jmsObjects.class.1", Suite.PORT);
        properties.setProperty("line.separator", System.lineSeparator());
        System.setProperty("turnout.tck.factory", factory);
        System.setProperty("turnout.tck.url", url);
        Class<?> harness = Class.forName("com.sun.ts.lib.util.TestUtil");
        harness.getMethod("initNoLogging", Properties.class).invoke(null, properties);
        PrintWriter log = new PrintWriter(System.err, true, UTF_8);
        harness.getMethod("setCurrentTest", String.class, PrintWriter.class, PrintWriter.class)
                .invoke(null, "", log, log);
    }

    private static String run(Launcher launcher, String test) {
        System.err.println("=== " + test);
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        launcher.execute(
                LauncherDiscoveryRequestBuilder.request()
                        .selectors(selectMethod(test))
                        .build(),
                listener);
        TestExecutionSummary summary = listener.getSummary();
        if (summary.getFailures().isEmpty()) {
            return summary.getTestsSucceededCount() == 1 ? PASSED : FAILED + "The test was skipped";
        }
        Throwable failure = summary.getFailures().get(0).getException();
        failure.printStackTrace(System.err);
        return FAILED
                + Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                        .map(cause -> cause.toString().replaceAll("\\R", " "))
                        .collect(Collectors.joining("; caused by "));
    }
}
