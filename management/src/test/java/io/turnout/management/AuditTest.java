package io.turnout.management;

import static io.turnout.management.ManagedBroker.queue;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.ConnectionFactory;
import jakarta.jms.JMSSecurityException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The test's logger writes to whatever standard error is at the time. */
class AuditTest {
    private static final String HOSTILE = "a\u001b[2J\u009b\u2028<b>{}";

    @RegisterExtension
    final ManagedBroker broker = new ManagedBroker();

    private final PrintStream original = System.err;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    @BeforeEach
    void capture() {
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void release() {
        System.setErr(original);
    }

    private List<String> lines() {
        return log.toString(UTF_8)
                .lines()
                .filter(line -> line.contains("io.turnout.audit"))
                .map(line -> line.replaceAll(".*audit - | at \"127[0-9.:]+\"", ""))
                .toList();
    }

    @Test
    void aChangeIsOneLineOfTextWithoutItsSecret() throws Exception {
        broker.succeed("PUT", queue(HOSTILE), null);
        broker.succeed("PUT", "/api/users/" + ManagedBroker.encode("x\nUser \"root\""), Map.of("password", "hunter2"));
        broker.get("/api/queues");

        assertThat(
                lines(),
                contains(
                        is("User \"guest\" declared queue \"a?[2J??<b>{}\" in vhost \"/\""),
                        is("User \"guest\" added user \"x?User \\\"root\\\"\"")));
        assertThat(log.toString(UTF_8), not(containsString("hunter2")));
    }

    @Test
    void aRefusedLoginIsOneLineOnEveryProtocol() throws Exception {
        String url = "amqp://127.0.0.1:" + broker.broker().port();
        ConnectionFactory rabbit = new ConnectionFactory();
        rabbit.setUri(url);
        rabbit.setUsername("eve");

        broker.call("eve", "GET", "/api/overview", null);
        assertThrows(AuthenticationFailureException.class, rabbit::newConnection);
        assertThrows(
                JMSSecurityException.class,
                () -> new JmsConnectionFactory("eve", "guess", url)
                        .createConnection()
                        .start());

        assertThat(
                lines().stream().map(line -> line.replaceAll(":.*", "")).toList(),
                contains(
                        "Refused the HTTP login of \"eve\"",
                        "Refused the AMQP 0-9-1 login of \"eve\"",
                        "Refused the AMQP 1-0 login of \"eve\""));
    }
}
