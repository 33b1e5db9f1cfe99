package io.turnout.compatibility.importing;

import com.rabbitmq.jms.admin.RMQConnectionFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs a node of its own, from Debian's package unless {@code -Drabbitmq.server} names another script. */
class RabbitMqIT extends ImportFromProvider {
    private static final String SERVER = System.getProperty("rabbitmq.server", "/usr/lib/rabbitmq/bin/rabbitmq-server");

    @Override
    Provider start(Path folder) throws Exception {
        int port = Child.freePort();
        String epmdPort = Integer.toString(Child.freePort());
        Path home = Files.createDirectory(folder.resolve("rabbitmq"));
        Path settings = Files.write(
                home.resolve("rabbitmq.conf"), List.of("listeners.tcp.1 = 127.0.0.1:" + port, "log.console = true"));

        // Left to itself, Erlang would start a port mapper that outlives the node.
        closeLater(new Child(new ProcessBuilder("epmd", "-address", "127.0.0.1", "-port", epmdPort), folder));
        ProcessBuilder node = new ProcessBuilder(SERVER).directory(home.toFile());
        node.environment()
                .putAll(Map.of(
                        "HOME", home.toString(),
                        "ERL_EPMD_PORT", epmdPort,
                        "RABBITMQ_NODENAME", "import" + port + "@localhost",
                        "RABBITMQ_DIST_PORT", Integer.toString(Child.freePort()),
                        "RABBITMQ_CONFIG_FILE", settings.toString(),
                        "RABBITMQ_ENABLED_PLUGINS_FILE",
                                Files.writeString(home.resolve("plugins"), "[].")
                                        .toString(),
                        "RABBITMQ_MNESIA_BASE", home.resolve("data").toString(),
                        "RABBITMQ_LOG_BASE", home.resolve("log").toString(),
                        "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS",
                                "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}"));
        closeLater(new Child(node, folder)).awaitOutput("Server startup complete");

        RMQConnectionFactory factory = new RMQConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(port);
        factory.setTrustedPackages(List.of("*"));
        return new Provider(
                factory,
                List.of(
                        "--jars=target/jakarta",
                        "--factory=" + RMQConnectionFactory.class.getName(),
                        "--set=host=127.0.0.1",
                        "--set=port=" + port,
                        "--set=trustedPackages=java,com.rabbitmq.jms," + Order.class.getPackageName()));
    }
}
