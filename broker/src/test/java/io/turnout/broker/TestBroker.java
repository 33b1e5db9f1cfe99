package io.turnout.broker;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.security.Accounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A broker on a free port and a temporary data folder. It starts on first use and is removed after each test. */
final class TestBroker implements AfterEachCallback {
    static final int PATIENCE_MILLIS = 20_000;

    private final List<Connection> connections = new ArrayList<>();
    private final List<RawAmqp10Client> clients10 = new ArrayList<>();
    private UnaryOperator<BrokerConfig.Builder> settings = UnaryOperator.identity();
    private Path folder;
    private Broker broker;

    /** Applies from the next start. */
    void configure(UnaryOperator<BrokerConfig.Builder> changes) {
        settings = changes;
    }

    Path folder() throws IOException {
        if (folder == null) {
            folder = Files.createTempDirectory("turnout");
        }
        return folder;
    }

    int port() throws IOException {
        if (broker == null) {
            broker = Broker.start(settings.apply(BrokerConfig.builder().port(0).dataDirectory(folder()))
                    .build());
        }
        return broker.port();
    }

    /** Reads the broker's state on the core thread. */
    <T> T ask(BiFunction<Core, Accounts, T> question) throws IOException {
        port();
        return broker.server().ask(core -> question.apply(core, broker.server().accounts()));
    }

    /** Changes the broker's state on the core thread. */
    void onCore(BiConsumer<Core, Accounts> change) throws IOException {
        ask((core, accounts) -> {
            change.accept(core, accounts);
            return null;
        });
    }

    ConnectionFactory factory() throws IOException {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost(BrokerConfig.DEFAULT_HOST);
        factory.setPort(port());
        factory.setAutomaticRecoveryEnabled(false);
        factory.setChannelRpcTimeout(PATIENCE_MILLIS);
        return factory;
    }

    /** A channel on a connection of its own. */
    Channel channel() throws IOException, TimeoutException {
        Connection connection = factory().newConnection();
        connections.add(connection);
        return connection.createChannel();
    }

    /** An AMQP 1.0 client that has yet to say anything. */
    RawAmqp10Client socket10() throws IOException {
        RawAmqp10Client client = new RawAmqp10Client(port());
        clients10.add(client);
        return client;
    }

    /** An AMQP 1.0 client with a session. */
    RawAmqp10Client session10() throws IOException {
        return socket10().start(RawAmqp10Client.plainOpen(), RawAmqp10Client.WIDE_WINDOW);
    }

    long depthOf(String queue) throws IOException {
        return ask((core, accounts) ->
                core.realm("/").host().queues().get(queue).queue().messageCount());
    }

    /** Stops the broker under its clients, and returns a channel to its successor. */
    Channel restart() throws Exception {
        stop();
        return channel();
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        stop();
        try (Stream<Path> files = Files.walk(folder())) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    /** Fails if the broker has met a failure of its own. */
    private void stop() throws IOException, InterruptedException {
        Broker stopping = broker;
        broker = null;
        for (RawAmqp10Client client : clients10) {
            client.close();
        }
        if (stopping != null) {
            stopping.close();
            connections.forEach(connection -> connection.abort(PATIENCE_MILLIS));
            connections.clear();
            stopping.awaitTermination();
        }
    }
}
