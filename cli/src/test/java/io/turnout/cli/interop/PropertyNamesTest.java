package io.turnout.cli.interop;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import io.turnout.cli.interop.Place.Kind;
import java.util.Map;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PropertyNamesTest {
    @RegisterExtension
    static final Peers PEERS = new Peers();

    @ParameterizedTest
    @EnumSource(names = {"TURNOUT_JMS", "RABBITMQ_JAVA"})
    void traceHeadersAreJmsPropertiesForQpidJmsAndFromIt(Client sender) throws Exception {
        Note note = Note.text("traced").withProperties(Map.of("x-request-id", "string:r", "x-b3-sampled", "int:1"));
        Peer qpid = new JmsPeer(new JmsConnectionFactory(PEERS.url() + "?jms.validatePropertyNames=false"), false);
        try {
            assertThat(pass(note, PEERS.of(sender), qpid).properties(), is(note.properties()));
            assertThat(pass(note, qpid, PEERS.of(Client.TURNOUT_JMS)).properties(), is(note.properties()));
        } finally {
            qpid.disconnect();
        }
    }

    private static Note pass(Note note, Peer from, Peer to) throws Exception {
        Place queue = Place.fresh(Kind.QUEUE);
        to.listen(queue, "\"x-request-id\" = 'r'");
        from.send(queue, note);
        return to.receive(queue);
    }
}
