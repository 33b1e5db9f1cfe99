package io.turnout.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("interop")
class AmqplibIT {
    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path data;

    @Test
    void nodesTestsPassAndItAnswersAMapMessageWithJson() throws Exception {
        Program broker = programs.serve(data);
        try (JMSContext context = broker.connect()) {
            Destination totals = context.createTemporaryQueue();
            context.createProducer()
                    .setJMSReplyTo(totals)
                    .send(context.createQueue("orders"), Map.<String, Object>of("price", 2.5, "count", 4));

            ProcessBuilder builder = new ProcessBuilder("node", "src/test/node/amqplib.test.mjs");
            builder.environment().put("AMQP_URL", "amqp://127.0.0.1:" + broker.port());
            Program node = programs.start(builder);

            int status = node.awaitExit();
            assertThat(node.output() + node.errorLines(), status, is(0));
            assertThat(context.createConsumer(totals).receiveBodyNoWait(String.class), is("{\"total\":10}"));
        }
    }
}
