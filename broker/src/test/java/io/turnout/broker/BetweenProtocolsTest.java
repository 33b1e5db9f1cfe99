package io.turnout.broker;

import static io.turnout.broker.RawAmqp10Client.encode;
import static io.turnout.broker.RawAmqp10Client.source;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.is;

import com.rabbitmq.client.GetResponse;
import io.turnout.broker.internal.amqp091.jms.JmsConnection;
import io.turnout.internal.amqp.ChannelMethod;
import io.turnout.internal.amqp.ConnectionMethod;
import io.turnout.internal.amqp.Frames;
import io.turnout.internal.amqp.TurnoutMethod;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Where conversion meets the store, dead-lettering and credit. */
class BetweenProtocolsTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @Test
    void aStoredMessageIsConvertedAfterARestart() throws Exception {
        publish(new Header().setDurable(true), new Properties().setSubject("order"), new AmqpValue<>(Map.of("n", 1)));

        GetResponse message = broker.restart().basicGet("q", true);

        assertThat(new String(message.getBody(), UTF_8), is("{\"n\":1}"));
        assertThat(message.getProps().getType(), is("order"));
    }

    @Test
    void anExpiredMessageIsADeadLetterThatNoLongerExpires() throws Exception {
        broker.channel().queueDeclare("dead", true, false, false, null);
        broker.channel()
                .queueDeclare(
                        "q",
                        true,
                        false,
                        false,
                        Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", "dead"));
        publish(
                new Header().setTimeToLive(1),
                new Properties().setSubject("s").setAbsoluteExpiryTime(1L),
                new AmqpValue<>("x"));

        RawAmqp10Client reader = broker.session10();
        reader.receiver(source("dead"), 1);
        List<Object> sections = reader.receive().sections();

        assertThat(((Header) sections.get(0)).hasTimeToLive(), is(false));
        assertThat(
                ((MessageAnnotations) sections.get(1)).getValue(),
                hasEntry(Symbol.valueOf("x-first-death-reason"), "expired"));
        assertThat(((Properties) sections.get(2)).hasAbsoluteExpiryTime(), is(false));
    }

    @Test
    void byteCreditCountsWhatTheJmsClientIsSent() throws Exception {
        // As JSON each is longer than the credit, and as it is stored much shorter.
        AmqpValue<?> grows = new AmqpValue<>(List.of("\0".repeat(200)));
        publish(grows);
        publish(grows);

        try (RawClient client = jmsSession()) {
            request(client, 1, "consume", Map.of("consumer", 1, "queue", "q"));
            client.send(1, new TurnoutMethod.Request(0, "credit", Map.of("consumer", 1, "messages", 2, "bytes", 1000)));
            client.expect(TurnoutMethod.Push.class);

            assertThat(broker.depthOf("q"), is(1L));
        }
    }

    private void publish(Object... sections) throws IOException {
        RawAmqp10Client client = broker.session10();
        client.publish(client.transfer(client.sender("q")), encode(sections));
    }

    private RawClient jmsSession() throws IOException {
        RawClient client = new RawClient(broker.port());
        client.write(Frames.PROTOCOL_HEADER);
        client.expect(ConnectionMethod.Start.class);
        Map<String, Object> properties = Map.of("capabilities", Map.of(JmsConnection.SESSIONS, true));
        client.send(0, new ConnectionMethod.StartOk(properties, "PLAIN", "\0guest\0guest".getBytes(UTF_8), "en_US"));
        ConnectionMethod.Tune tune = client.expect(ConnectionMethod.Tune.class);
        client.send(0, new ConnectionMethod.TuneOk(tune.channelMax(), tune.frameMax(), 0));
        client.send(0, new ConnectionMethod.Open("/"));
        client.expect(ConnectionMethod.OpenOk.class);
        request(client, 0, "attach", Map.of("token", "t"));
        client.send(1, new ChannelMethod.Open());
        client.expect(ChannelMethod.OpenOk.class);
        request(client, 1, "session.open", Map.of("session", "s", "transacted", false));
        return client;
    }

    private static void request(RawClient client, int channel, String operation, Map<String, Object> arguments)
            throws IOException {
        client.send(channel, new TurnoutMethod.Request(1, operation, arguments));
        assertThat(client.expect(TurnoutMethod.Reply.class).code(), is(200));
    }
}
