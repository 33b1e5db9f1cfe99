package io.turnout.broker.internal.conversion;

import static io.turnout.broker.internal.conversion.Trips.NOW;
import static io.turnout.broker.internal.conversion.Trips.annotations;
import static io.turnout.broker.internal.conversion.Trips.decoded;
import static io.turnout.broker.internal.conversion.Trips.hex;
import static io.turnout.broker.internal.conversion.Trips.natural;
import static io.turnout.broker.internal.conversion.Trips.plain;
import static io.turnout.broker.internal.conversion.Trips.properties;
import static io.turnout.broker.internal.conversion.Trips.read;
import static io.turnout.broker.internal.conversion.Trips.sent;
import static io.turnout.broker.internal.conversion.Trips.toAmqp091;
import static io.turnout.broker.internal.conversion.Trips.toAmqp10;
import static io.turnout.broker.internal.conversion.Trips.value;
import static io.turnout.broker.internal.conversion.Trips.view;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.anEmptyMap;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Handling;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.queue.QueueArguments;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.JmsFields;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.UnsignedInteger;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FieldConversionTest {
    private static final UUID ID = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");

    @Test
    void theFieldsOfQpidJmsAreThoseThatOurClientWrites() {
        MessageProperties view = view(
                new Header().setDurable(true).setTimeToLive(5000),
                annotations("x-opt-jms-msg-type", (byte) 5, "x-opt-jms-dest", (byte) 0),
                new Properties()
                        .setMessageId("ID:1")
                        .setCorrelationId("c")
                        .setUserId("ann".getBytes(UTF_8))
                        .setTo("q")
                        .setSubject("order")
                        .setContentEncoding("identity")
                        .setCreationTime(NOW + 1)
                        .setAbsoluteExpiryTime(NOW + 5001)
                        .setGroupId("g")
                        .setGroupSequence(3)
                        .setReplyToGroupId("r"),
                value("x"));

        assertThat(
                List.of(
                        view.deliveryMode(),
                        view.priority(),
                        view.expiration(),
                        view.timestamp(),
                        view.messageId(),
                        view.correlationId(),
                        view.userId(),
                        view.type(),
                        view.contentEncoding()),
                is(List.of(2, 4, "5000", NOW / 1000, "ID:1", "c", "ann", "order", "identity")));
        assertThat(
                view.headers(),
                is(Map.of(
                        "x-jms-timestamp",
                        NOW + 1,
                        "x-jms-expiration",
                        NOW + 5001,
                        "x-jms-destination",
                        "queue:q",
                        "JMSXGroupID",
                        "g",
                        "JMSXGroupSeq",
                        3,
                        "JMS_AMQP_REPLY_TO_GROUP_ID",
                        "r")));
    }

    @Test
    void theFieldsOfOurClientAreThoseThatQpidJmsWrites() {
        Trips.Received received = toAmqp10(natural(
                properties()
                        .deliveryMode(2)
                        .priority(7)
                        .expiration("5000")
                        .timestamp(NOW / 1000)
                        .messageId("ID:1")
                        .type("order")
                        .userId("ann")
                        .appId("shop")
                        .headers(Map.of(
                                "x-jms-timestamp",
                                NOW + 1,
                                "x-jms-expiration",
                                NOW + 5001,
                                "JMSXGroupID",
                                "g",
                                "JMSXGroupSeq",
                                3)),
                ""));

        Header header = received.header;
        Properties fields = received.properties;
        assertThat(
                List.of(header.isDurable(), header.getPriority(), header.getTimeToLive()),
                is(List.of(true, (byte) 7, 5000L)));
        assertThat(
                List.of(
                        fields.getMessageId(),
                        fields.getSubject(),
                        fields.getCreationTime(),
                        fields.getAbsoluteExpiryTime(),
                        fields.getGroupId(),
                        fields.getGroupSequence()),
                is(List.of("ID:1", "order", NOW + 1, NOW + 5001, "g", 3L)));
        assertThat(fields.getUserId().asByteArray(), is("ann".getBytes(UTF_8)));
        assertThat(
                received.annotations,
                is(Map.of("x-opt-jms-msg-type", (byte) 3, "x-opt-jms-dest", (byte) 0, "x-opt-app-id", "shop")));
        assertThat(received.applicationProperties, is(anEmptyMap()));
    }

    static Stream<Arguments> ids() {
        return Stream.of(
                arguments("plain", "plain"),
                arguments("x".repeat(300), "x".repeat(300)),
                arguments(ID, "ID:AMQP_UUID:" + ID),
                arguments(UnsignedLong.valueOf(-1L), "ID:AMQP_ULONG:18446744073709551615"),
                arguments(new Binary(hex("00ff")), "ID:AMQP_BINARY:00FF"),
                arguments("ID:AMQP_ULONG:1", "ID:AMQP_STRING:ID:AMQP_ULONG:1"),
                arguments("ID:AMQP_ULONG:01", "ID:AMQP_ULONG:01"));
    }

    @ParameterizedTest
    @MethodSource("ids")
    void anIdIsSpelledAsQpidJmsShowsItAndRegainsItsTypeInAReply(Object id, String spelled) {
        MessageProperties view = view(new Properties().setMessageId(id).setCorrelationId(id));
        MessageProperties.Builder reply = spelled.length() > 255
                ? properties().header("x-correlation-id", spelled)
                : properties().correlationId(spelled);

        assertThat(JmsFields.get(view, "JMSMessageID"), is(spelled));
        assertThat(JmsFields.get(view, "JMSCorrelationID"), is(spelled));
        assertThat(plain(toAmqp10(natural(reply, "")).properties.getCorrelationId()), is(plain(id)));
    }

    @Test
    void aCorrelationIdOfRawBytesComesBackInAReplyThatCopiesOnlyThat() {
        String raw = WireText.decode(hex("01ff"));

        Object seen = toAmqp10(natural(properties().correlationId(raw), ""))
                .properties
                .getCorrelationId();

        assertThat(seen, is("ID:AMQP_RAW:01FF"));
        assertThat(view(new Properties().setCorrelationId(seen)).correlationId(), is(raw));
    }

    @ParameterizedTest
    @CsvSource({
        "q, 0, q, q, 0",
        "q, , q, q, 0",
        "/queues/a%20b, , a b, /queues/a%20b, 0",
        "/queues/%2Fqueues%2Fq, , /queues/q, /queues/%2Fqueues%2Fq, 0",
        "amq.topic.t, , amq.topic.t, amq.topic.t, 1",
        "t, 1, amq.topic.t, amq.topic.t, 1",
        "amq.tmp-queue.1, 2, amq.tmp-queue.1, amq.tmp-queue.1, 2",
        "amq.tmp-topic.1, , amq.topic.amq.tmp-topic.1, amq.tmp-topic.1, 3",
        "/exchanges/x/k, , /exchanges/x/k, /exchanges/x/k, 0",
        "amq.topic./exchanges/x/k, 1, /exchanges/x/k, /exchanges/x/k, 1"
    })
    void aReplyAddressWorksForAResponderThatKnowsNothingOfIt(
            String address, Byte type, String key, String back, byte backType) {
        Content content = toAmqp091(
                type == null ? annotations() : annotations("x-opt-jms-reply-to", type),
                new Properties().setReplyTo(address));

        assertThat(content.properties().replyTo(), is(key));
        assertThat(toAmqp10(content).properties.getReplyTo(), is(back));
        assertThat(toAmqp10(content).annotations.get("x-opt-jms-reply-to"), is(backType));
    }

    @ParameterizedTest
    @CsvSource({
        "'', q, q, 0",
        "amq.topic, a.b, amq.topic.a.b, 1",
        "amq.topic, amq.tmp-topic.1, amq.tmp-topic.1, 3",
        "x, a b, /exchanges/x/a%20b, "
    })
    void theRouteBecomesTheAddress(String exchange, String key, String to, Byte type) {
        Message message = new Message(
                1, new Address(exchange, key), natural(properties(), ""), new Handling(false, 0, NOW, 0, 0));

        Trips.Received received = decoded(sent(ToAmqp10.encode(message, 0)));

        assertThat(received.properties.getTo(), is(to));
        assertThat(received.annotations.get("x-opt-jms-dest"), is(type));
    }

    @Test
    void eitherAnnotationSaysThatTheAddressIsATopics() {
        Properties to = new Properties().setTo("t");

        assertThat(read(to).to(), is("t"));
        assertThat(read(to).toTopic(), is(false));
        assertThat(read(annotations("x-opt-jms-dest", (byte) 2), to).toTopic(), is(false));
        assertThat(read(annotations("x-opt-jms-dest", (byte) 3), to).toTopic(), is(true));
        assertThat(read(annotations("x-opt-to-type", "temporary,topic"), to).toTopic(), is(true));
    }

    @Test
    void anAddressWithNoDomainTravelsInItsOwnHeader() {
        assertThat(
                view(new Properties().setTo("elsewhere"), value("")).headers(), is(Map.of("x-amqp-to", "elsewhere")));
    }

    @Test
    void aTimeToLiveAloneGivesAJmsExpiration() {
        assertThat(JmsFields.expiration(view(new Header().setTimeToLive(70))), is(NOW + 70));
    }

    @Test
    void anAbsoluteExpiryAloneIsCountedFromNow() {
        assertThat(view(new Properties().setAbsoluteExpiryTime(NOW + 70)).expiration(), is("70"));
        assertThat(view(new Properties().setAbsoluteExpiryTime(Long.MIN_VALUE)).expiration(), is("0"));
        assertThat(view(new Properties().setAbsoluteExpiryTime(0L)).expiration(), is(nullValue()));
    }

    @Test
    void aTimeToLivePastThirtyTwoBitsBecomesAnAbsoluteExpiry() {
        long days = TimeUnit.DAYS.toMillis(60);
        Content content = natural(properties().expiration(Long.toString(days)), "");
        Message message = new Message(1, new Address("", "q"), content, new Handling(false, 0, NOW, NOW + days, 0));

        Trips.Received received = decoded(sent(ToAmqp10.encode(message, 0)));

        assertThat(received.header.hasTimeToLive(), is(false));
        assertThat(received.properties.getAbsoluteExpiryTime(), is(NOW + days));
    }

    @Test
    void aDeliveryTimeOrDelayOfAnyTypeIsANumber() {
        assertThat(JmsFields.deliveryTime(view(annotations("x-opt-delivery-time", NOW + 9))), is(NOW + 9));
        assertThat(
                JmsFields.deliveryTime(view(annotations("x-opt-delivery-time", Trips.timestamp(NOW + 9)))),
                is(NOW + 9));
        assertThat(
                view(annotations("x-opt-delivery-delay", UnsignedInteger.valueOf(9)))
                        .header("x-opt-delivery-delay"),
                is(9));
    }

    @Test
    void anExpiryInTheFarFutureGetsATimeToLiveThatTheCoreTakes() {
        long endOfYear9999 = 253_402_300_799_999L;
        MessageProperties view = view(new Properties().setAbsoluteExpiryTime(endOfYear9999));

        assertThat(view.expiration(), is(Long.toString(QueueArguments.MAX_TTL_MILLIS)));
        assertThat(JmsFields.expiration(view), is(endOfYear9999));
    }
}
