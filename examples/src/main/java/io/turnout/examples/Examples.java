package io.turnout.examples;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import java.util.Map;
import java.util.TreeMap;

/** Runs the example named on the command line, on a broker of its own that keeps nothing. */
public final class Examples {
    private static final int USAGE_ERROR = 2;
    private static final Map<String, Example> BY_NAME = new TreeMap<>(Map.of(
            "logging",
            onBroker(CentralLogging::run),
            "work-queue",
            overAmqp(WorkQueue::run),
            "rpc",
            onBroker(Rpc::run),
            "pipeline",
            overAmqp(Pipeline::run),
            "retry",
            overAmqp(Retry::run),
            "custom-exchange",
            overAmqp(CustomExchange::run),
            "polyglot",
            onBroker(Polyglot::run),
            "browser",
            Browser::run,
            "orders",
            Orders::run));

    private interface Example {
        void run() throws Exception;
    }

    private interface UrlExample {
        void run(String url) throws Exception;
    }

    private interface AmqpExample {
        void run(Connection connection) throws Exception;
    }

    private Examples() {}

    public static void main(String[] args) throws Exception {
        Example example = args.length == 1 ? BY_NAME.get(args[0]) : null;
        if (example == null) {
            System.err.println("turnout example: name one of " + String.join(", ", BY_NAME.keySet()));
            System.exit(USAGE_ERROR);
            return;
        }
        example.run();
    }

    private static Example onBroker(UrlExample example) {
        return () -> {
            try (Broker broker = Broker.start(
                    BrokerConfig.builder().port(0).dataDirectory(null).build())) {
                example.run("amqp://" + BrokerConfig.DEFAULT_HOST + ":" + broker.port());
            }
        };
    }

    private static Example overAmqp(AmqpExample example) {
        return onBroker(url -> {
            ConnectionFactory factory = new ConnectionFactory();
            factory.setUri(url);
            try (Connection connection = factory.newConnection()) {
                example.run(connection);
            }
        });
    }
}
