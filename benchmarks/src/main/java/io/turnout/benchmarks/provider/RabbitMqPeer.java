package io.turnout.benchmarks.provider;

import io.turnout.benchmarks.process.Ports;
import io.turnout.wildfly.LoggedProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * RabbitMQ with its defaults and no plugins, as a child of this JVM. It is Debian's, unless {@code -Drabbitmq.server}
 * names another start script.
 */
public final class RabbitMqPeer {
    private static final String SERVER = System.getProperty("rabbitmq.server", "/usr/lib/rabbitmq/bin/rabbitmq-server");
    private static final Pattern STARTED =
            Pattern.compile("(?s)Starting (RabbitMQ \\S+ on Erlang \\S+).*startup complete");

    private RabbitMqPeer() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path home = Path.of(args[0]);
        int port = Ports.free();
        String mapperPort = Integer.toString(Ports.free());
        // Left to itself, Erlang would start a port mapper that outlives the node.
        ProcessBuilder mapperCommand = new ProcessBuilder("epmd", "-address", Provider.HOST, "-port", mapperPort);
        try (LoggedProcess mapper = new LoggedProcess(mapperCommand, Path.of("epmd.log"));
                LoggedProcess node = new LoggedProcess(nodeCommand(home, port, mapperPort), Path.of("rabbitmq.log"))) {
            String product = node.awaitOutput(STARTED, Duration.ofMinutes(1)).group(1);
            System.out.printf("%s is ready on amqp://%s:%d%n", product, Provider.HOST, port);
            Thread.currentThread().join();
        }
    }

    private static ProcessBuilder nodeCommand(Path home, int port, String mapperPort) throws IOException {
        Path settings = Files.write(
                home.resolve("rabbitmq.conf"),
                List.of(
                        "listeners.tcp.1 = " + Provider.HOST + ":" + port,
                        "distribution.listener.interface = " + Provider.HOST,
                        "log.console = true"));
        Path plugins = Files.writeString(home.resolve("plugins"), "[].");
        ProcessBuilder command = new ProcessBuilder(SERVER).directory(home.toFile());
        Map<String, String> environment = command.environment();
        environment.put("HOME", home.toString());
        environment.put("ERL_EPMD_PORT", mapperPort);
        environment.put("RABBITMQ_NODENAME", "bench" + port + "@localhost");
        environment.put("RABBITMQ_DIST_PORT", Integer.toString(Ports.free()));
        environment.put("RABBITMQ_CONFIG_FILE", settings.toString());
        environment.put("RABBITMQ_ENABLED_PLUGINS_FILE", plugins.toString());
        environment.put("RABBITMQ_MNESIA_BASE", home.resolve("db").toString());
        environment.put("RABBITMQ_LOG_BASE", home.resolve("log").toString());
        environment.put("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "-start_epmd false");
        return command;
    }
}
