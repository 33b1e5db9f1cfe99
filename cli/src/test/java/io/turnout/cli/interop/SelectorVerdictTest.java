package io.turnout.cli.interop;

import static io.turnout.cli.interop.Client.QPID_JMS;
import static io.turnout.cli.interop.Client.RABBITMQ_JAVA;
import static io.turnout.cli.interop.Client.TURNOUT_JMS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import io.turnout.cli.interop.Place.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectorVerdictTest {
    private static final Note LAST = Note.text("last").withProperties(Map.of("last", "boolean:true"));
    private static final List<Note> NOTES =
            List.of(named("a_c"), named("abc"), named("a%"), named("Abc"), named("a.c"), Note.text("missing"), LAST);

    @RegisterExtension
    static final Peers PEERS = new Peers();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            name LIKE 'a_c'                 | a_c abc a.c
            name LIKE 'a.c'                 | a.c
            name LIKE '%'                   | a_c abc a% Abc a.c
            name NOT LIKE 'a%'              | Abc
            NOT (name LIKE 'a%')            | Abc
            name LIKE 'a!_c' ESCAPE '!'     | a_c
            name NOT LIKE '%!%' ESCAPE '!'  | a_c abc Abc a.c
            name <> 'abc'                   | a_c a% Abc a.c
            name IS NULL OR name LIKE 'A%'  | Abc missing
            """)
    void aSelectorGivesOneVerdictOnQueueTopicAndBrowserInBothProtocols(String condition, String matches)
            throws Exception {
        // Every reader is sent the last message, and so knows when it has seen all that it will.
        String selector = "(" + condition + ") OR last = TRUE";
        List<Object> expected = List.of((Object[]) (matches + " last").split(" "));

        for (Client from : List.of(QPID_JMS, RABBITMQ_JAVA)) {
            for (Client to : List.of(QPID_JMS, TURNOUT_JMS, RABBITMQ_JAVA)) {
                String pair = from + " to " + to;
                Peer reader = PEERS.of(to);
                Place topic = Place.fresh(Kind.TOPIC);
                Place queue = Place.fresh(Kind.QUEUE);
                reader.listen(topic, selector);
                for (Note note : NOTES) {
                    PEERS.of(from).send(topic, note);
                    PEERS.of(from).send(queue, note);
                }

                assertThat("topic, " + pair, bodiesUpToLast(reader, topic), is(expected));
                if (reader instanceof JmsPeer jms) {
                    List<Note> browsed = jms.browse(queue, selector);
                    assertThat(
                            "browser, " + pair, browsed.stream().map(Note::body).toList(), is(expected));
                }
                reader.listen(queue, selector);
                assertThat("queue, " + pair, bodiesUpToLast(reader, queue), is(expected));
            }
        }
    }

    private static Note named(String name) {
        return Note.text(name).withProperties(Map.of("name", "string:" + name));
    }

    private static List<Object> bodiesUpToLast(Peer reader, Place place) throws Exception {
        List<Object> bodies = new ArrayList<>();
        while (!bodies.contains(LAST.body())) {
            bodies.add(reader.receive(place).body());
        }
        return bodies;
    }
}
