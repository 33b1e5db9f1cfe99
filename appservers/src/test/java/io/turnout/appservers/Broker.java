package io.turnout.appservers;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import io.turnout.jms.TurnoutConnectionFactory;
import io.turnout.jms.TurnoutXAConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/**
 * A broker process that comes back on the same port and folder, and a client's view of it. It has no guest, so whatever
 * connects has been given the login.
 */
final class Broker {
    static final String USER = "shop";
    static final String PASSWORD = "secret";

    /** Four at once, and two after a back-off of one second and of two. */
    static final int MAX_DELIVERIES = 6;

    private static final long RECEIVE_MILLIS = 60_000;

    private final Path folder;
    private final int port = Ports.free();
    private Program process;

    Broker(Path folder) throws IOException {
        this.folder = folder;
    }

    void start() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Program.JAVA);
        builder.command().addAll(Program.JVM_OPTIONS);
        builder.command().addAll(List.of("-jar", "../cli/target/turnout-cli-0.1.0.jar", "serve", "--http-port=off"));
        builder.command().addAll(List.of("--port=" + port, "--data-dir=" + folder.resolve("broker")));
        builder.environment().put("TURNOUT_ADMIN_USER", USER);
        builder.environment().put("TURNOUT_ADMIN_PASSWORD", PASSWORD);
        builder.environment().put("TURNOUT_MAX_DELIVERIES", Integer.toString(MAX_DELIVERIES));
        process = new Program(builder, folder, "broker");
        process.awaitOutput("is ready on");
    }

    void kill() {
        if (process != null) {
            process.kill();
        }
    }

    int port() {
        return port;
    }

    String urlWithLogin() {
        return "amqp://" + USER + ":" + PASSWORD + "@127.0.0.1:" + port;
    }

    JMSContext connect() {
        return new TurnoutConnectionFactory(urlWithLogin() + "?failover=false").createContext();
    }

    void send(String queue, String text) {
        send(queue, text, Map.of());
    }

    void send(String queue, String text, Map<String, Object> properties) {
        try (JMSContext jms = connect()) {
            JMSProducer producer = jms.createProducer();
            properties.forEach(producer::setProperty);
            producer.send(jms.createQueue(queue), text);
        }
    }

    void publish(String topic, String text) {
        try (JMSContext jms = connect()) {
            jms.createProducer().send(jms.createTopic(topic), text);
        }
    }

    /** Waits for the queue's next message. */
    String take(String queue) {
        try (JMSContext jms = connect()) {
            String text = jms.createConsumer(jms.createQueue(queue)).receiveBody(String.class, RECEIVE_MILLIS);
            assertNotNull(text, "Nothing came to " + queue + ": see the logs in " + folder);
            return text;
        }
    }

    /** Takes all that the queue has now. */
    List<String> drain(String queue) {
        try (JMSContext jms = connect()) {
            JMSConsumer consumer = jms.createConsumer(jms.createQueue(queue));
            return Stream.generate(() -> consumer.receiveBodyNoWait(String.class))
                    .takeWhile(Objects::nonNull)
                    .toList();
        }
    }

    /** The global IDs of the prepared branches. A server may give one transaction several branches. */
    List<String> preparedTransactions() throws XAException {
        XAResource recovery = new TurnoutXAConnectionFactory(urlWithLogin()).createRecoveryResource();
        return Stream.of(recovery.recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN))
                .map(xid -> HexFormat.of().formatHex(xid.getGlobalTransactionId()))
                .distinct()
                .toList();
    }
}
