package io.turnout.cli;

import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(name = "serve", description = "Runs a broker in the foreground, until it is interrupted or terminated.")
final class ServeCommand implements Callable<Integer> {
    @Option(names = "--port", paramLabel = "PORT", description = "The AMQP port; 0 takes a free one.")
    private int port = BrokerConfig.DEFAULT_PORT;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address to listen on.")
    private String host = BrokerConfig.DEFAULT_HOST;

    @Option(names = "--data-dir", paramLabel = "DIR", description = "The folder for all that outlives a restart.")
    private Path dataDirectory = Path.of("data");

    @Override
    public Integer call() throws IOException, InterruptedException {
        Broker broker = Broker.start(config());
        Runtime.getRuntime().addShutdownHook(new Thread(broker::close, "turnout-shutdown"));
        String urlHost = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        System.out.println(Turnout.nameAndVersion() + " is ready on amqp://" + urlHost + ":" + broker.port());
        broker.awaitTermination();
        return ExitCode.OK;
    }

    private BrokerConfig config() {
        try {
            return BrokerConfig.builder()
                    .host(host)
                    .port(port)
                    .dataDirectory(dataDirectory)
                    .build();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(new CommandLine(this), e.getMessage(), e);
        }
    }
}
