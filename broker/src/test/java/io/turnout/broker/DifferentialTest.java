package io.turnout.broker;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Says the same to Turnout and to a RabbitMQ on loopback, and compares the replies word for word. */
@Tag("soak")
@EnabledIfSystemProperty(named = "rabbitmq.port", matches = "\\d+")
class DifferentialTest {
    private static final int STEPS = 300;
    private static final Pattern CHOICE = Pattern.compile("<([^>]*)>");
    private static final String QUEUE = " <q1|q1|q2|q3>";
    private static final String EXCHANGE = " <x1|x1|x2|x3|amq.topic|''>";
    private static final String BINDING = " <a|a.b|a.*|#|''> <||h=1|x-match=any h=2 g=1>";
    private static final String PUBLISH = "Basic.Publish <x1|x2|amq.topic|''|''> <a|a.b|q1|q1|q2> <|mandatory>"
            + " body=<a|bb|ccc> <|priority=1|priority=3> <||h=1|g=1|CC=[q2,a]|BCC=[q3]>";

    /** Nothing here happens on a timer or in RabbitMQ's background, so the replies depend on the order alone. */
    private static final List<String> TEMPLATES = List.of(
            "Queue.Declare" + QUEUE + " <|||||durable|passive|x-max-length=2|x-max-priority=2|x-expires=0>",
            "Queue.Declare" + QUEUE,
            "Queue.<Purge|Delete|Delete>" + QUEUE,
            "Queue.Delete" + QUEUE + " <ifEmpty|ifUnused>",
            "Queue.<Bind|Bind|Bind|Unbind>" + QUEUE + EXCHANGE + BINDING,
            "Exchange.Declare" + EXCHANGE
                    + " <direct|fanout|topic|headers> <|||durable|passive|internal|alternate-exchange=x2>",
            "Exchange.Delete" + EXCHANGE + " <|ifUnused>",
            "Exchange.<Bind|Unbind> <x1|x2|x3>" + EXCHANGE + BINDING,
            PUBLISH,
            PUBLISH,
            PUBLISH,
            "Basic.Get" + QUEUE + " <|noAck>",
            "Basic.Get q1",
            "Basic.<Ack|Nack> <0|1|1|2> <|multiple>",
            "Basic.Reject <1|2> <|requeue>",
            "Basic.Recover requeue");

    private final int rabbitPort = Integer.getInteger("rabbitmq.port");

    @RegisterExtension
    final TestBroker broker = new TestBroker();

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("rabbitmq.seeds", 20));
    }

    @Test
    void theTranscriptsAreWhatRabbitMqSays() throws Exception {
        for (Transcript transcript : Transcript.all()) {
            transcript.replay(rabbitPort);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomOperationsGetTheSameReplies(int seed) throws Exception {
        Random random = new Random(seed);
        List<String> history = new ArrayList<>();
        try (Conversation rabbit = new Conversation(rabbitPort);
                Conversation turnout = new Conversation(broker.port())) {
            for (int step = 0; step < STEPS; step++) {
                String line = randomLine(random);
                history.add(line);
                List<String> replies = turnout.say(line, 0);
                assertThat(
                        "seed " + seed + ":\n" + String.join("\n", history),
                        replies,
                        is(rabbit.say(line, Math.min(replies.size(), 1))));
            }
        }
    }

    private static String randomLine(Random random) {
        String line = CHOICE.matcher(TEMPLATES.get(random.nextInt(TEMPLATES.size())))
                .replaceAll(choice -> {
                    String[] options = choice.group(1).split("\\|", -1);
                    return options[random.nextInt(options.length)];
                });
        return line.replaceAll(" +", " ").strip();
    }
}
