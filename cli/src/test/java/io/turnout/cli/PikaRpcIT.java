package io.turnout.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests and replies between pika and JMS, in both directions. */
@Tag("interop")
class PikaRpcIT {
    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path data;

    @ParameterizedTest
    @ValueSource(strings = {"named", "direct"})
    void pikaGetsAJmsListenersReplyWithItsCorrelationId(String replyStyle) throws Exception {
        Program broker = programs.serve(data);
        try (JMSContext context = broker.connect()) {
            context.createConsumer(context.createQueue("greet")).setMessageListener(request -> greet(context, request));

            assertThat(pika(broker, "call", replyStyle).awaitSuccess(), is("call-1 hello pika\n"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"queue", "temporary queue", "topic", "temporary topic"})
    void jmsGetsPikasReplyWithItsCorrelationId(String replyKind) throws Exception {
        Program broker = programs.serve(data);
        Program service = pika(broker, "serve");
        service.awaitOutput(Pattern.compile("ready"));
        try (JMSContext context = broker.connect()) {
            Destination replyTo = switch (replyKind) {
                case "queue" -> context.createQueue("replies");
                case "temporary queue" -> context.createTemporaryQueue();
                case "topic" -> context.createTopic("replies");
                default -> context.createTemporaryTopic();
            };
            JMSConsumer replies = context.createConsumer(replyTo);

            context.createProducer()
                    .setJMSReplyTo(replyTo)
                    .setJMSCorrelationID("call-2")
                    .send(context.createQueue("greet"), "JMS");
            service.awaitSuccess();

            Message reply = replies.receive();
            assertThat(reply.getJMSCorrelationID(), is("call-2"));
            assertThat(reply.getBody(String.class), is("hello JMS"));
        }
    }

    private static void greet(JMSContext context, Message request) {
        try {
            context.createProducer()
                    .setJMSCorrelationID(request.getJMSCorrelationID())
                    .send(request.getJMSReplyTo(), "hello " + request.getBody(String.class));
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }

    private Program pika(Program broker, String... arguments) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder("/usr/bin/python3", "src/test/python/pika_rpc.py", Integer.toString(broker.port()));
        builder.command().addAll(List.of(arguments));
        return programs.start(builder);
    }
}
