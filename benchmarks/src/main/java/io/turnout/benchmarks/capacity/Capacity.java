package io.turnout.benchmarks.capacity;

import io.turnout.benchmarks.process.DataFolder;
import io.turnout.benchmarks.process.WorkDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The {@code turnout bench capacity} command. */
@Command(
        name = "capacity",
        description = "Holds Turnout to its bounds on depth, numbers and leaks, and exits 1 if it misses one.",
        sortOptions = false,
        showDefaultValues = true)
public final class Capacity implements Callable<Integer> {
    private static final int DEEP_MESSAGES = 10_000_000;
    private static final int QUEUES = 100_000;
    private static final int CONNECTIONS = 10_000;
    private static final int DELAYED_MESSAGES = 1_000_000;
    private static final Duration CHURN = Duration.ofMinutes(30);

    /** The checks, by the names that the command line gives them. */
    enum Name {
        DEEP,
        QUEUES,
        CONNECTIONS,
        DELAYED,
        CHURN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--checks", split = ",", paramLabel = "NAME", description = "The checks to run.")
    private List<Name> checks = List.of(Name.values());

    @Option(names = "--percent", paramLabel = "N", description = "Each check's size or length, out of the full 100.")
    private int percent = 100;

    @Option(names = "--broker-flag", paramLabel = "FLAG", description = "An extra JVM flag for the broker.")
    private List<String> brokerFlags = new ArrayList<>();

    @Mixin
    private WorkDirectory workDirectory = new WorkDirectory();

    @Override
    public Integer call() throws IOException {
        if (percent < 1 || percent > 1000) {
            throw new ParameterException(new CommandLine(this), "--percent must be from 1 to 1000");
        }
        Path folder = workDirectory.newFolder("");
        System.err.println("Logs are in " + folder);
        Report report = new Report(System.out::println);
        for (Name name : checks) {
            run(name, folder.resolve(name.toString()), report);
        }
        return report.passed() ? 0 : 1;
    }

    private void run(Name name, Path folder, Report report) {
        Check check = check(name);
        report.heading(name + ": " + check.describe() + ", with " + String.join(" ", check.brokerFlags()));
        List<String> flags = Stream.concat(check.brokerFlags().stream(), brokerFlags.stream())
                .toList();
        try (DataFolder data = DataFolder.within(folder);
                BrokerProcess broker = new BrokerProcess(data, flags)) {
            broker.start();
            check.run(broker, report);
        } catch (Exception failure) {
            report.bound(false, "the check ended early: %s; see %s", failure, folder);
        }
    }

    private Check check(Name name) {
        return switch (name) {
            case DEEP -> new DeepQueue(scaled(DEEP_MESSAGES));
            case QUEUES -> new ManyQueues(scaled(QUEUES));
            case CONNECTIONS -> new ManyConnections(scaled(CONNECTIONS));
            case DELAYED -> new DelayedMessages(scaled(DELAYED_MESSAGES));
            case CHURN -> new Churn(CHURN.multipliedBy(percent).dividedBy(100));
        };
    }

    private int scaled(int full) {
        return full / 100 * percent;
    }
}
