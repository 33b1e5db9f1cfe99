package io.turnout.benchmarks.provider;

import io.turnout.benchmarks.load.Connector;
import io.turnout.cli.Turnout;
import io.turnout.jms.TurnoutConnectionFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.qpid.jms.JmsConnectionFactory;

/** The columns of the results table. */
public enum Provider {
    TURNOUT("Turnout"),
    ARTEMIS("Artemis"),
    ACTIVEMQ("ActiveMQ"),
    RABBITMQ("RabbitMQ"),
    TURNOUT_TLS("Turnout over TLS"),
    QPID_TURNOUT("Qpid JMS on Turnout"),
    QPID_ARTEMIS("Qpid JMS on Artemis"),
    TURNOUT_CLUSTER("Turnout, three nodes"),
    RABBITMQ_CLUSTER("RabbitMQ, three nodes");

    /** The line that a broker prints when it listens: how it describes itself, and its port. */
    public static final Pattern READY = Pattern.compile("(?m)^(.+) is ready on \\S+:(\\d+)\\R");

    public static final String HOST = "127.0.0.1";

    private final String title;

    Provider(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public boolean isTurnout() {
        return this == TURNOUT || this == TURNOUT_TLS || this == QPID_TURNOUT || this == TURNOUT_CLUSTER;
    }

    public boolean isCluster() {
        return this == TURNOUT_CLUSTER || this == RABBITMQ_CLUSTER;
    }

    public boolean isRabbitMq() {
        return this == RABBITMQ || this == RABBITMQ_CLUSTER;
    }

    /** Whether its client is Qpid JMS, and not the broker's own. */
    public boolean usesQpid() {
        return this == QPID_TURNOUT || this == QPID_ARTEMIS;
    }

    /** The {@code java} arguments of a broker that takes a free port and prints "NAME is ready on URL". */
    public List<String> brokerCommand(Path data) {
        return switch (this) {
            case TURNOUT, QPID_TURNOUT ->
                List.of(
                        Turnout.class.getName(),
                        "serve",
                        "--port",
                        "0",
                        "--http-port",
                        "0",
                        "--data-dir",
                        data.toString());
            case ARTEMIS -> ArtemisPeer.command(data, ArtemisPeer.Acceptor.CORE);
            case QPID_ARTEMIS -> ArtemisPeer.command(data, ArtemisPeer.Acceptor.AMQP);
            case ACTIVEMQ -> List.of(ActiveMqPeer.class.getName(), data.toString());
            case RABBITMQ -> List.of(RabbitMqPeer.class.getName(), data.toString(), "1");
            case RABBITMQ_CLUSTER -> List.of(RabbitMqPeer.class.getName(), data.toString(), "3");
            case TURNOUT_CLUSTER -> List.of(TurnoutCluster.class.getName(), data.toString());
            case TURNOUT_TLS -> List.of(TurnoutWithTls.class.getName(), data.toString());
        };
    }

    public Connector connector(int port, boolean asynchronousSends) {
        String url = "amqp://" + HOST + ":" + port;
        return switch (this) {
            case TURNOUT, TURNOUT_CLUSTER -> new TurnoutConnectionFactory(url)::createConnection;
            case TURNOUT_TLS -> TurnoutWithTls.connectionFactory(port)::createConnection;
            case ARTEMIS -> ArtemisPeer.connectionFactory(port, asynchronousSends)::createConnection;
            case ACTIVEMQ -> ActiveMqPeer.connectionFactory(port)::createConnection;
            case QPID_TURNOUT, QPID_ARTEMIS -> new JmsConnectionFactory("guest", "guest", url)::createConnection;
            case RABBITMQ, RABBITMQ_CLUSTER ->
                () -> {
                    throw new UnsupportedOperationException("RabbitMQ is measured with PerfTest, not through JMS");
                };
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
