package io.turnout.broker.internal.conversion;

import static io.turnout.broker.internal.conversion.Trips.NOW;
import static io.turnout.broker.internal.conversion.Trips.annotations;
import static io.turnout.broker.internal.conversion.Trips.decoded;
import static io.turnout.broker.internal.conversion.Trips.encode;
import static io.turnout.broker.internal.conversion.Trips.hex;
import static io.turnout.broker.internal.conversion.Trips.natural;
import static io.turnout.broker.internal.conversion.Trips.plain;
import static io.turnout.broker.internal.conversion.Trips.properties;
import static io.turnout.broker.internal.conversion.Trips.property;
import static io.turnout.broker.internal.conversion.Trips.queued;
import static io.turnout.broker.internal.conversion.Trips.read;
import static io.turnout.broker.internal.conversion.Trips.sent;
import static io.turnout.broker.internal.conversion.Trips.toAmqp10;
import static io.turnout.broker.internal.conversion.Trips.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.sameInstance;

import io.turnout.broker.internal.core.message.Content;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.DeliveryAnnotations;
import org.apache.qpid.protonj2.types.messaging.Footer;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A 1.0 message on its way to a 1.0 reader. */
class ForwardingTest {
    private static final Header HEADER = new Header()
            .setDurable(true)
            .setPriority((byte) 9)
            .setTimeToLive(50)
            .setDeliveryCount(7);
    private static final Map<String, Object> DEATH =
            Map.of("count", 1L, "reason", "expired", "exchange", "amq.topic", "routing-keys", List.of("t"));

    @Test
    void allButTheHeaderAndTheDeliveryAnnotationsIsTheStoredBytes() {
        // The string is in its long form, and the body has a symbol for its descriptor.
        byte[] kept = encode(
                annotations("x-a", 1),
                new Properties().setSubject("s"),
                hex("00a311"),
                "amqp:amqp-value:*".getBytes(UTF_8),
                hex("b10000000178"),
                new Footer(Map.of(Symbol.valueOf("x-f"), 1)));
        Content content = read(HEADER, new DeliveryAnnotations(Map.of(Symbol.valueOf("x-hop"), 1)), kept)
                .content();

        Sections sections = ToAmqp10.encode(queued(content), 0);

        assertThat(sections.shared(), is(sameInstance(content.body())));
        assertThat(Arrays.copyOfRange(sections.shared(), sections.from(), sections.to()), is(kept));
        assertThat(decoded(sent(sections)).deliveryAnnotations, is(nullValue()));
    }

    @ParameterizedTest
    @CsvSource({"0, true", "1, false", "300, false"})
    void theHeaderCountsOnlyThisBrokersDeliveries(int earlier, boolean first) {
        Content stored = read(HEADER, value("x")).content();

        for (Content content : List.of(stored, ToAmqp091.convert(stored))) {
            Header header = decoded(sent(ToAmqp10.encode(queued(content), earlier))).header;
            assertThat(
                    List.of(
                            header.isDurable(),
                            header.getPriority(),
                            header.getTimeToLive(),
                            header.isFirstAcquirer(),
                            header.getDeliveryCount()),
                    is(List.of(true, (byte) 9, 50L, first, (long) earlier)));
        }
    }

    @ParameterizedTest
    @CsvSource({"q, 0", "/queues/q, 0", "amq.topic.t, 1", "amq.tmp-queue.1, 2", "amq.tmp-topic.1, 3"})
    void qpidJmsIsToldTheDomainOfAReplyAddress(String address, byte type) {
        byte[] bare = encode(new Properties().setReplyTo(address), value("x"));

        Sections sections =
                ToAmqp10.encode(queued(read(annotations("x-a", 1), bare).content()), 0);

        assertThat(decoded(sent(sections)).annotations, is(Map.of("x-a", 1, "x-opt-jms-reply-to", type)));
        assertThat(Arrays.copyOfRange(sections.shared(), sections.from(), sections.to()), is(bare));
    }

    @Test
    void qpidJmsIsToldOfAMapOrStreamOnlyIfItCanReadItAsOne() {
        assertThat(toAmqp10(read(value(Map.of("a", List.of()))).content()).messageType(), is((byte) 2));
        assertThat(toAmqp10(read(value(List.of(1, "a"))).content()).messageType(), is((byte) 4));
        assertThat(toAmqp10(read(value(Map.of(1, 2))).content()).annotations, is(Map.of()));
        assertThat(toAmqp10(read(value(List.of(List.of()))).content()).annotations, is(Map.of()));
    }

    @Test
    void theSendersOwnJmsAnnotationsStand() {
        Content content = read(
                        annotations("x-opt-jms-msg-type", (byte) 1, "x-opt-reply-type", "topic"),
                        new Properties().setReplyTo("t"),
                        value(Map.of("a", 1)))
                .content();

        assertThat(
                toAmqp10(content).annotations, is(Map.of("x-opt-jms-msg-type", (byte) 1, "x-opt-reply-type", "topic")));
    }

    @Test
    void aDeadLetterGainsItsHistoryAndLosesOnlyItsExpiry() {
        Properties fields = new Properties()
                .setMessageId("m")
                .setAbsoluteExpiryTime(NOW + 50)
                .setGroupId("g");

        Trips.Received received = toAmqp10(
                dead(read(HEADER, annotations("x-a", 1, "x-death", "older"), fields, property("p", 1), value("x"))
                        .content()));

        assertThat(
                received.annotations,
                is(Map.of("x-a", 1, "x-death", List.of(DEATH), "x-last-death-reason", "expired")));
        assertThat(received.header.hasTimeToLive(), is(false));
        assertThat(
                received.properties.toString(),
                is(new Properties().setMessageId("m").setGroupId("g").toString()));
        assertThat(received.applicationProperties, is(Map.of("p", 1)));
        assertThat(received.body, is(List.of(plain(value("x")))));
    }

    @Test
    void aDeadLetterThatHadNoExpiryKeepsItsBareMessage() {
        byte[] bare = encode(new Properties().setMessageId("m"), value("x"));

        Sections sections = ToAmqp10.encode(queued(dead(read(bare).content())), 0);

        assertThat(Arrays.copyOfRange(sections.shared(), sections.from(), sections.to()), is(bare));
    }

    @Test
    void aDeadLetterThatIsSentAgainExpiresAgain() {
        Content content = read(
                        HEADER,
                        annotations("x-last-death-reason", "expired"),
                        new Properties().setAbsoluteExpiryTime(NOW + 50))
                .content();

        assertThat(toAmqp10(content).header.getTimeToLive(), is(50L));
        assertThat(toAmqp10(content).properties.getAbsoluteExpiryTime(), is(NOW + 50));
    }

    @Test
    void aDeadLetterOfTheOtherProtocolNamesItsFirstDestination() {
        Trips.Received received = toAmqp10(dead(natural(properties().expiration("50"), "")));

        assertThat(received.properties.getTo(), is("amq.topic.t"));
        assertThat(received.annotations, hasEntry("x-death", List.of(DEATH)));
    }

    private static Content dead(Content content) {
        return content.with(content.properties().toBuilder()
                .expiration(null)
                .removeHeader("x-jms-expiration")
                .header("x-death", List.of(DEATH))
                .header("x-last-death-reason", "expired")
                .build());
    }
}
