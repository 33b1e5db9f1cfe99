package io.turnout.broker.internal.conversion;

import static io.turnout.broker.internal.conversion.Trips.NOW;
import static io.turnout.broker.internal.conversion.Trips.annotations;
import static io.turnout.broker.internal.conversion.Trips.encode;
import static io.turnout.broker.internal.conversion.Trips.natural;
import static io.turnout.broker.internal.conversion.Trips.properties;
import static io.turnout.broker.internal.conversion.Trips.property;
import static io.turnout.broker.internal.conversion.Trips.read;
import static io.turnout.broker.internal.conversion.Trips.sent;
import static io.turnout.broker.internal.conversion.Trips.toAmqp091;
import static io.turnout.broker.internal.conversion.Trips.value;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.mapping.JmsFields;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Decimal32;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnknownDescribedType;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.AmqpSequence;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.Footer;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.junit.jupiter.params.provider.MethodSource;

class ConversionFuzz {
    static Stream<byte[]> messages() {
        Properties fields = new Properties()
                .setMessageId(new UUID(1, 2))
                .setCorrelationId("ID:AMQP_ULONG:1")
                .setTo("/queues/q")
                .setReplyTo("amq.topic.t")
                .setContentType("text/plain; charset=latin1")
                .setCreationTime(NOW + 1)
                .setAbsoluteExpiryTime(NOW + 2)
                .setGroupId("g");
        byte[] basic = properties()
                .type("t")
                .timestamp(1L)
                .header("p", BigDecimal.ONE)
                .header("x-jms-kind", "map")
                .build()
                .bytes();
        return Stream.of(
                encode(
                        new Header().setDurable(true).setTimeToLive(5),
                        annotations("x-opt-jms-msg-type", (byte) 5, "x-opt-jms-dest", (byte) 1),
                        fields,
                        value("text")),
                encode(
                        annotations("x-opt-basic-rest", new Binary(basic), "x-opt-header-h", List.of(1)),
                        property("p", 1.0),
                        new Data(new byte[] {'{', '}'})),
                encode(
                        annotations("x-last-death-reason", "expired", "x-opt-delivery-delay", 5),
                        fields,
                        new AmqpSequence<>(List.of('c', 1.5f, Trips.timestamp(1)))),
                encode(
                        property("u", UnsignedLong.valueOf(1)),
                        value(Map.of("a", List.of(new int[] {1000}, Map.of(Symbol.valueOf("k"), true))))),
                encode(
                        value(new UnknownDescribedType(Symbol.valueOf("d"), new Decimal32(1))),
                        new Footer(Map.of(Symbol.valueOf("f"), 1))));
    }

    @MethodSource("messages")
    @FuzzTest
    void aMessageIsRefusedOrConvertsBothWaysAndBack(byte[] bytes) {
        read(sent(natural(
                properties()
                        .header("x-amqp-exact", bytes)
                        .header("x-amqp-rest", bytes)
                        .header("x-amqp-body", "encoded"),
                bytes)));
        Content content;
        try {
            content = read(bytes).content();
        } catch (AmqpException refused) {
            assertThat(
                    Set.of(ReplyCode.SYNTAX_ERROR, ReplyCode.CONTENT_TOO_LARGE).contains(refused.code()), is(true));
            return;
        }
        Content converted = toAmqp091(bytes);
        Content back = toAmqp091(sent(converted));

        assertThat(Layout.of(sent(content)).bodySections(), is(Layout.of(bytes).bodySections()));
        assertThat(back.body(), is(converted.body()));
        assertThat(back.properties().userId(), is(content.properties().userId()));
        assertThat(JmsFields.correlationId(back.properties()), is(JmsFields.correlationId(content.properties())));
    }
}
