package io.turnout.cli;

import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import io.turnout.broker.TlsConfig;
import io.turnout.cli.config.ServeSettings;
import io.turnout.management.ManagementServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs a broker in the foreground, until it is interrupted or terminated.")
final class ServeCommand implements Callable<Integer> {
    private final Map<String, String> flags = new LinkedHashMap<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Settings, which TURNOUT_ variables and flags override.")
    private @Nullable Path file;

    @Option(names = "--port", paramLabel = "PORT", description = "The AMQP port (5672); 0 takes a free one.")
    void port(String value) {
        flags.put("port", value);
    }

    @Option(names = "--http-port", paramLabel = "PORT", description = "The HTTP port (15672); 0 takes a free one.")
    void httpPort(String value) {
        flags.put("http-port", value);
    }

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address to listen on (127.0.0.1).")
    void bind(String value) {
        flags.put("bind", value);
    }

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "The folder for all that outlives a restart (data).")
    void dataDirectory(String value) {
        flags.put("data-dir", value);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        ServeSettings settings;
        BrokerConfig config;
        try {
            settings = ServeSettings.read(file, System.getenv(), flags);
            config = settings.brokerConfig();
        } catch (IllegalArgumentException e) {
            System.err.println("turnout serve: " + e.getMessage());
            return ExitCode.USAGE;
        }
        serve(config, settings.httpPort(), settings.httpsPort());
        return ExitCode.OK;
    }

    private static void serve(BrokerConfig config, OptionalInt httpPort, OptionalInt httpsPort)
            throws IOException, InterruptedException {
        TlsConfig tls = config.tls();
        try (ManagementServer http =
                        httpPort.isPresent() ? ManagementServer.start(config.host(), httpPort.getAsInt()) : null;
                ManagementServer https = httpsPort.isPresent() && tls != null
                        ? ManagementServer.startTls(config.host(), httpsPort.getAsInt(), tls)
                        : null) {
            Broker broker = Broker.start(config);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(broker), "turnout-shutdown"));
            attach(http, "http", broker, config);
            attach(https, "https", broker, config);
            announce(broker, config);
            broker.awaitTermination();
        }
    }

    private static void attach(@Nullable ManagementServer server, String scheme, Broker broker, BrokerConfig config) {
        if (server != null) {
            server.attach(broker);
            System.out.println("The console and the HTTP API are on " + url(scheme, config, server.port()) + "/");
        }
    }

    /** Left to itself the JVM would report a signal as a failure, however well the broker stopped. */
    private static void stop(Broker broker) {
        broker.close();
        try {
            broker.awaitTermination();
            Runtime.getRuntime().halt(ExitCode.OK);
        } catch (IOException | InterruptedException failure) {
            Runtime.getRuntime().halt(ExitCode.SOFTWARE);
        }
    }

    private static void announce(Broker broker, BrokerConfig config) {
        String ready = Turnout.nameAndVersion() + " is ready on ";
        if (config.tls() != null) {
            System.out.println(ready + url("amqps", config, broker.tlsPort()));
        }
        if (config.plainPortOpen()) {
            System.out.println(ready + url("amqp", config, broker.port()));
        }
    }

    private static String url(String scheme, BrokerConfig config, int port) {
        String host = config.host();
        return scheme + "://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
    }
}
