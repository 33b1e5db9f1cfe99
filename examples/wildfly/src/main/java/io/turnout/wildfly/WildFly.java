package io.turnout.wildfly;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A running WildFly, which listens on loopback, on free ports. */
public final class WildFly implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final Pattern STARTED =
            Pattern.compile("WFLYSRV002[56]: (.+?) \\(.*started( \\(with errors\\))? in");
    private static final Pattern LISTENING = Pattern.compile("HTTP listener default listening on (\\S+)\\R");

    private final LoggedProcess process;
    private final String version;
    private final String url;

    private WildFly(LoggedProcess process, Path log) throws IOException, InterruptedException {
        MatchResult started = process.awaitOutput(STARTED, START_LIMIT);
        if (started.group(2) != null) {
            throw new IOException("WildFly started with errors; see " + log);
        }
        this.process = process;
        this.version = started.group(1);
        this.url = "http://" + process.awaitOutput(LISTENING, START_LIMIT).group(1);
    }

    /**
     * Returns once everything is deployed.
     *
     * @param folder a new folder for the server's configuration, data and logs
     * @param scripts files of {@code jboss-cli} commands, which change the stock {@code standalone.xml}
     */
    public static WildFly start(Path folder, List<Path> scripts, List<Path> deployments, List<String> jvmFlags)
            throws IOException, InterruptedException {
        Path home = Checkout.wildFlyHome();
        try (Stream<Path> stock = Files.list(home.resolve("standalone/configuration"))) {
            copy(stock.toList(), folder.resolve("configuration"));
        }
        configure(home, folder, scripts);
        copy(deployments, folder.resolve("deployments"));

        Path log = folder.resolve("server.log");
        LoggedProcess process = new LoggedProcess(module(home, folder, jvmFlags, "org.jboss.as.standalone"), log);
        try {
            return new WildFly(process, log);
        } catch (IOException | InterruptedException e) {
            process.close();
            throw e;
        }
    }

    private static void configure(Path home, Path folder, List<Path> scripts) throws IOException, InterruptedException {
        List<String> commands = new ArrayList<>(List.of("embed-server"));
        for (String socket : List.of("http", "https", "management-http")) {
            commands.add("/socket-binding-group=standard-sockets/socket-binding=" + socket
                    + ":write-attribute(name=port, value=0)");
        }
        for (Path script : scripts) {
            commands.addAll(Files.readAllLines(script));
        }
        Path all = Files.write(folder.resolve("configure.cli"), commands);
        ProcessBuilder cli = module(
                home,
                folder,
                List.of("-XX:TieredStopAtLevel=1"),
                "org.jboss.as.cli",
                "--echo-command",
                "--file=" + all);
        new LoggedProcess(cli, folder.resolve("configure.log")).awaitSuccess();
    }

    private static ProcessBuilder module(Path home, Path folder, List<String> jvmFlags, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmFlags);
        command.addAll(List.of(
                "-Djava.net.preferIPv4Stack=true",
                "-Djboss.home.dir=" + home,
                "-Djboss.server.base.dir=" + folder,
                "-Dorg.jboss.boot.log.file=" + folder.resolve("log/server.log"),
                "-Dlogging.configuration="
                        + folder.resolve("configuration/logging.properties").toUri(),
                "-jar",
                home.resolve("jboss-modules.jar").toString(),
                "-mp",
                home.resolve("modules").toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().put("JBOSS_HOME", home.toString());
        return builder;
    }

    private static void copy(List<Path> files, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Path file : files) {
            Files.copy(file, folder.resolve(file.getFileName()));
        }
    }

    /** The server's name and version, as it gives them. */
    public String version() {
        return version;
    }

    public String url() {
        return url;
    }

    @Override
    public void close() {
        process.close();
    }
}
