package io.turnout.benchmarks.provider;

import io.turnout.benchmarks.process.Ports;
import io.turnout.wildfly.LoggedProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * RabbitMQ with its defaults and no plugins, as one or more children of this JVM. It is Debian's, unless {@code -Drabbitmq.server}
 * names another start script.
 */
public final class RabbitMqPeer {
    private static final String SERVER = System.getProperty("rabbitmq.server", "/usr/lib/rabbitmq/bin/rabbitmq-server");
    private static final Pattern STARTED =
            Pattern.compile("(?s)Starting (RabbitMQ \\S+ on Erlang \\S+).*startup complete");

    private static final Pattern JOINED = Pattern.compile("rabbit on node \\S+ up");

    private RabbitMqPeer() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path home = Path.of(args[0]);
        List<Integer> ports = new ArrayList<>();
        while (ports.size() < Integer.parseInt(args[1])) {
            ports.add(Ports.free());
        }
        String mapperPort = Integer.toString(Ports.free());
        // Left to itself, Erlang would start a port mapper that outlives the nodes. All end with this JVM.
        ProcessBuilder mapperCommand = new ProcessBuilder("epmd", "-address", Provider.HOST, "-port", mapperPort);
        try (LoggedProcess mapper = new LoggedProcess(mapperCommand, Path.of("epmd.log"))) {
            String product = "";
            for (int i = 0; i < ports.size(); i++) {
                ProcessBuilder command = nodeCommand(home, ports.subList(0, i + 1), mapperPort);
                LoggedProcess node = new LoggedProcess(command, Path.of("rabbitmq-" + i + ".log"));
                product = node.awaitOutput(STARTED, Duration.ofMinutes(1)).group(1);
                if (i > 0) {
                    node.awaitOutput(JOINED, Duration.ofSeconds(1));
                }
            }
            System.out.printf("%s is ready on amqp://%s:%d%n", product, Provider.HOST, ports.get(0));
            Thread.currentThread().join();
        }
    }

    /** For the last of the ports. That node joins those of the others, which are running. */
    private static ProcessBuilder nodeCommand(Path home, List<Integer> ports, String mapperPort) throws IOException {
        int port = ports.get(ports.size() - 1);
        List<String> lines = new ArrayList<>(List.of(
                "listeners.tcp.1 = " + Provider.HOST + ":" + port,
                "distribution.listener.interface = " + Provider.HOST,
                "log.console = true"));
        for (int i = 0; i < ports.size() && ports.size() > 1; i++) {
            lines.add("cluster_formation.classic_config.nodes." + (i + 1) + " = " + nameOf(ports.get(i)));
        }
        Path settings = Files.write(home.resolve("rabbitmq-" + port + ".conf"), lines);
        Path plugins = Files.writeString(home.resolve("plugins"), "[].");
        ProcessBuilder command = new ProcessBuilder(SERVER).directory(home.toFile());
        Map<String, String> environment = command.environment();
        environment.put("HOME", home.toString());
        environment.put("ERL_EPMD_PORT", mapperPort);
        environment.put("RABBITMQ_NODENAME", nameOf(port));
        environment.put("RABBITMQ_DIST_PORT", Integer.toString(Ports.free()));
        environment.put("RABBITMQ_CONFIG_FILE", settings.toString());
        environment.put("RABBITMQ_ENABLED_PLUGINS_FILE", plugins.toString());
        environment.put("RABBITMQ_MNESIA_BASE", home.resolve("db").toString());
        environment.put("RABBITMQ_LOG_BASE", home.resolve("log").toString());
        environment.put("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "-start_epmd false");
        return command;
    }

    private static String nameOf(int port) {
        return "bench" + port + "@localhost";
    }
}
