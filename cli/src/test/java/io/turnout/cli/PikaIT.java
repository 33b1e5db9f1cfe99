package io.turnout.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;

import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Python's pika and JMS on one broker. Each side sends the same four messages, two of them for region EU. */
@Tag("interop")
class PikaIT {
    private static final String SELECTOR = "region = 'EU' AND amount > 100";
    private static final String EU_TEXT = "grüße, 世界";
    private static final String EU_JSON = "{\"id\": 1, \"city\": \"Köln\"}";
    private static final String US_TEXT = "howdy";
    private static final String US_JSON = "{\"id\": 2}";

    @RegisterExtension
    final Programs programs = new Programs();

    private Program broker;
    private JMSContext context;

    @BeforeEach
    void serve(@TempDir Path data) throws IOException {
        broker = programs.serve(data);
        context = broker.connect();
    }

    @AfterEach
    void disconnect() {
        context.close();
    }

    @Test
    void textAndJsonFromPikaArriveOnAQueueAsTextMessages() throws Exception {
        pika("send", "queue", "work").awaitSuccess();

        assertThat(
                receiveAll(context.createConsumer(context.createQueue("work"))),
                contains(US_TEXT, EU_TEXT, US_JSON, EU_JSON));
    }

    @Test
    void aJmsSelectorChoosesAmongWhatPikaPublishesToATopic() throws Exception {
        JMSConsumer subscriber = context.createConsumer(context.createTopic("orders"), SELECTOR);

        pika("send", "topic", "orders").awaitSuccess();

        assertThat(receiveAll(subscriber), contains(EU_TEXT, EU_JSON));
    }

    @Test
    void textMessagesReachPikaOnAQueueAsPlainUtf8() throws Exception {
        sendAll(context.createQueue("work"));

        assertThat(
                linesOf(pika("receive", "queue", "work", "4")),
                contains("US " + US_TEXT, "EU " + EU_TEXT, "US " + US_JSON, "EU " + EU_JSON));
    }

    @Test
    void aSelectorOnPikasBindingChoosesAmongWhatJmsPublishes() throws Exception {
        Program subscriber = pika("receive", "topic", "orders", "2", SELECTOR);
        subscriber.awaitOutput(Pattern.compile("ready"));

        sendAll(context.createTopic("orders"));

        assertThat(linesOf(subscriber), contains("EU " + EU_TEXT, "EU " + EU_JSON));
    }

    private void sendAll(Destination destination) {
        send(destination, "US", US_TEXT);
        send(destination, "EU", EU_TEXT);
        send(destination, "US", US_JSON);
        send(destination, "EU", EU_JSON);
    }

    private void send(Destination destination, String region, String text) {
        context.createProducer()
                .setProperty("region", region)
                .setProperty("amount", 250)
                .send(destination, text);
    }

    private static List<String> receiveAll(JMSConsumer consumer) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
            assertThat(message, instanceOf(TextMessage.class));
            assertThat(message.getIntProperty("amount"), is(250));
            texts.add(message.getBody(String.class));
        }
        return texts;
    }

    private static List<String> linesOf(Program receiver) throws Exception {
        return receiver.awaitSuccess().lines().skip(1).toList();
    }

    private Program pika(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                "/usr/bin/python3", "-X", "utf8", "src/test/python/pika_peer.py", Integer.toString(broker.port()));
        builder.command().addAll(List.of(arguments));
        return programs.start(builder);
    }
}
