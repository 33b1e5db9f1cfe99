package io.turnout.cli.interop;

import static io.turnout.cli.interop.Place.Kind.QUEUE;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import io.turnout.cli.Program;
import io.turnout.cli.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Python's Proton and Node's rhea, beyond the matrix. */
@Tag("interop")
class Amqp10ClientsIT {
    private static final String PIKA_GET = """
            import sys, pika
            channel = pika.BlockingConnection(pika.URLParameters(sys.argv[1])).channel()
            _, properties, body = channel.basic_get(sys.argv[2], auto_ack=True)
            print(len(body), body, properties.content_type, end="")
            """;

    @RegisterExtension
    static final Peers PEERS = new Peers();

    @RegisterExtension
    final Programs programs = new Programs();

    @ParameterizedTest
    @EnumSource(names = {"PROTON", "RHEA", "QPID_JMS"})
    void theStringHelloReachesPikaAsFiveBytesOfText(Client sender) throws Exception {
        Place queue = Place.fresh(QUEUE);
        PEERS.of(sender).send(queue, Note.text("hello"));

        Program pika =
                programs.start(new ProcessBuilder("/usr/bin/python3", "-c", PIKA_GET, PEERS.url(), queue.name()));

        assertThat(pika.awaitSuccess(), is("5 b'hello' text/plain"));
    }

    @ParameterizedTest
    @CsvSource({"PROTON, TURNOUT_JMS", "PROTON, QPID_JMS", "RHEA, TURNOUT_JMS", "RHEA, QPID_JMS"})
    void aMessageToANewNameWithNoCapabilityWaitsInAQueueForJms(Client sender, Client jms) throws Exception {
        Place queue = Place.fresh(QUEUE);
        PEERS.of(sender).send(queue, Note.text("early"));

        PEERS.of(jms).listen(queue, null);

        assertThat(PEERS.of(jms).receive(queue).body(), is("early"));
    }

    @Test
    void protonTransactsDrainsAndUsesDynamicSourcesAndTheAnonymousRelay() throws Exception {
        assertPasses("/usr/bin/python3", "src/test/python/proton_links.py");
    }

    @Test
    void rheaDrainsAndUsesDynamicSourcesAndTheAnonymousRelay() throws Exception {
        assertPasses("node", "src/test/node/rhea-links.test.mjs");
    }

    private void assertPasses(String... command) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("AMQP_URL", PEERS.url());
        Program tests = programs.start(builder);

        int status = tests.awaitExit();

        assertThat(tests.output(), status, is(0));
    }
}
