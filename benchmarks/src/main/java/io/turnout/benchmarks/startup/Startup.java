package io.turnout.benchmarks.startup;

import io.turnout.benchmarks.process.ChildJvm;
import io.turnout.benchmarks.process.WorkDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The {@code turnout bench startup} command. */
@Command(
        name = "startup",
        description = "Times the first message on an embedded broker, and exits 1 if Turnout misses a bound.",
        sortOptions = false,
        showDefaultValues = true)
public final class Startup implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Option(names = "--runs", paramLabel = "N", description = "JVMs for each provider, of which the median is taken.")
    private int runs = 5;

    @Option(names = "--jvm-flag", paramLabel = "FLAG", description = "A flag for every measured JVM.")
    private List<String> flags = new ArrayList<>();

    @Mixin
    private WorkDirectory workDirectory = new WorkDirectory();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (runs < 1) {
            throw new ParameterException(new CommandLine(this), "--runs must be at least 1");
        }
        Path folder = workDirectory.newFolder("");
        System.err.println("Logs are in " + folder);
        StartupTimes times = new StartupTimes();
        for (int run = 1; run <= runs; run++) {
            for (EmbeddedProvider provider : EmbeddedProvider.values()) {
                times.add(provider, measure(provider, folder.resolve(provider + "-" + run + ".log")));
            }
        }
        System.out.println(times.markdown());
        System.out.printf(
                "Median of %d JVMs (lowest-highest). %d cores, %s %s, Java %s.%n",
                runs,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.version());
        return times.passed() ? 0 : 1;
    }

    private StartupTimes.Run measure(EmbeddedProvider provider, Path log) throws IOException, InterruptedException {
        Instant launch = Instant.now();
        try (ChildJvm jvm = new ChildJvm(log, flags, List.of(FirstMessages.class.getName(), provider.name()))) {
            MatchResult report = jvm.awaitOutput(FirstMessages.REPORT, PATIENCE);
            List<Duration> tests = Stream.of(report.group(2).split(" "))
                    .map(nanos -> Duration.ofNanos(Long.parseLong(nanos)))
                    .toList();
            Duration fromLaunch = Duration.between(launch, Instant.parse(report.group(1)));
            return new StartupTimes.Run(fromLaunch, tests.get(0), tests.subList(1, tests.size()));
        }
    }
}
