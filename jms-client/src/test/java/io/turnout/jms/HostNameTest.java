package io.turnout.jms;

import static io.turnout.jms.Texts.nextText;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class HostNameTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    /** Moves messages between two queues, in a JVM of its own because only a new one can be given a hosts file. */
    static final class Mover {
        private Mover() {}

        public static void main(String[] arguments) {
            Security.setProperty("networkaddress.cache.ttl", "0");
            Security.setProperty("networkaddress.cache.negative.ttl", "0");
            try (JMSContext context = new TurnoutConnectionFactory(arguments[0]).createContext()) {
                JMSConsumer consumer = context.createConsumer(context.createQueue(arguments[1]));
                for (int moved = 0; moved < 2; moved++) {
                    context.createProducer()
                            .send(context.createQueue(arguments[2]), consumer.receiveBody(String.class));
                }
            }
        }
    }

    @Test
    void aNameThatAppearsDuringAnOutageIsFound(@TempDir Path folder) throws Exception {
        Queue in = broker.newQueue();
        Queue out = broker.newQueue();
        MessageConsumer moved = broker.connect("").createSession().createConsumer(out);
        CuttingProxy old = broker.proxy();
        Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 old.test\n");
        Process mover = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djdk.net.hosts.file=" + hosts,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Mover.class.getName(),
                        "amqp://old.test:" + old.port() + ",new.test:" + broker.port(),
                        in.getQueueName(),
                        out.getQueueName())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        broker.<AutoCloseable>closeLater(() -> mover.destroyForcibly().waitFor());
        broker.fill(in, "before");
        assertThat(nextText(moved), is("before"));

        old.goDown();
        await().until(() -> old.connectionsRefused() > 1);
        Files.writeString(hosts, "127.0.0.1 new.test\n");
        broker.fill(in, "after");

        assertThat(nextText(moved), is("after"));
    }
}
