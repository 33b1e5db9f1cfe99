package io.turnout.broker.internal.conversion;

import static io.turnout.broker.internal.conversion.Trips.again;
import static io.turnout.broker.internal.conversion.Trips.decoded;
import static io.turnout.broker.internal.conversion.Trips.encode;
import static io.turnout.broker.internal.conversion.Trips.natural;
import static io.turnout.broker.internal.conversion.Trips.plain;
import static io.turnout.broker.internal.conversion.Trips.properties;
import static io.turnout.broker.internal.conversion.Trips.sent;
import static io.turnout.broker.internal.conversion.Trips.toAmqp091;
import static io.turnout.broker.internal.conversion.Trips.toAmqp10;
import static io.turnout.broker.internal.conversion.Trips.value;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Protocol;
import io.turnout.internal.amqp.LongBytes;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.JsonBodies;
import io.turnout.internal.mapping.WireBody;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Decimal32;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnknownDescribedType;
import org.apache.qpid.protonj2.types.UnsignedByte;
import org.apache.qpid.protonj2.types.UnsignedInteger;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.UnsignedShort;
import org.apache.qpid.protonj2.types.messaging.AmqpSequence;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.Footer;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;

/** A consumer on the other protocol publishes what it got, and the first protocol's reader gets the message back. */
class ThereAndBackTest {
    private static final String[] TAKEN_NAMES = {
        "x-a",
        "x-opt-a",
        "x-cc",
        "CC",
        "x-opt-header-CC",
        "x-jms-kind",
        "x-jms-type",
        "x-amqp-rest",
        "x-amqp-exact",
        "x-amqp-body",
        "x-message-id",
        "x-opt-header-a",
        "JMSXGroupID",
        "JMSXGroupSeq",
        "a",
        "é"
    };

    @Property(tries = 300, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void aBodyComesBackWithEveryType(@ForAll("values") Object value, @ForAll boolean sequence) {
        Object section = sequence && value instanceof List<?> items ? new AmqpSequence<>(items) : value(value);

        assertThat(again(section).body, is(decoded(encode(section)).body));
    }

    @Property(tries = 300, seed = "2", edgeCases = EdgeCasesMode.NONE)
    void annotationsPropertiesAndTheFooterComeBack(
            @ForAll("entries") Map<String, Object> annotations,
            @ForAll("entries") Map<String, Object> properties,
            @ForAll("fields") Properties fields) {
        Map<Symbol, Object> symbols = new HashMap<>();
        annotations.forEach((name, value) -> symbols.put(Symbol.valueOf(name.replace('é', 'e')), value));
        byte[] message = encode(
                new MessageAnnotations(symbols),
                fields,
                new ApplicationProperties(properties),
                new Data(new byte[1]),
                new Footer(symbols));
        Trips.Received first = decoded(message);

        Trips.Received back = again(message);

        back.annotations.keySet().removeAll(Set.of("x-opt-jms-msg-type", "x-opt-jms-reply-to"));
        assertThat(plain(back.annotations), is(plain(first.annotations)));
        assertThat(plain(back.applicationProperties), is(plain(first.applicationProperties)));
        assertThat(plain(back.footer), is(plain(first.footer)));
        assertThat(fieldsOf(back.properties), is(fieldsOf(first.properties)));
    }

    @Property(tries = 300, seed = "3", edgeCases = EdgeCasesMode.NONE)
    void basicPropertiesAndHeadersComeBack(@ForAll("basic") MessageProperties properties, @ForAll byte[] body) {
        Content back = toAmqp091(sent(new Content(Protocol.AMQP_0_9_1, properties, body)));

        assertThat(back.body(), is(body));
        MessageProperties returned = back.properties().toBuilder()
                .removeHeader("x-jms-destination")
                .removeHeader("x-jms-expiration")
                .build();
        assertThat(
                returned.toBuilder().headers(Map.of()).build(),
                is(properties.toBuilder().headers(Map.of()).build()));
        assertThat(plain(returned.headers()), is(plain(properties.headers())));
    }

    @Property(tries = 300, seed = "4", edgeCases = EdgeCasesMode.NONE)
    void aJmsMapComesBackByteForByte(@ForAll("jmsMaps") Map<String, Object> entries) {
        WireBody body = JsonBodies.writeMap(new TreeMap<>(entries));
        Content content = natural(
                properties()
                        .contentType("application/json")
                        .header("x-jms-kind", "map")
                        .header("x-jms-types", body.types()),
                body.bytes());

        Content back = toAmqp091(sent(content));

        assertThat(toAmqp10(content).body, is(List.of(plain(value(entries)))));
        assertThat(back.body(), is(body.bytes()));
        assertThat(
                back.properties().headers(),
                is(Map.of("x-jms-kind", "map", "x-jms-types", body.types(), "x-jms-destination", "queue:q")));
    }

    private static Object fieldsOf(Properties fields) {
        return plain(Arrays.asList(
                fields.getMessageId(),
                fields.getCorrelationId(),
                fields.getTo(),
                fields.getReplyTo(),
                fields.getSubject(),
                fields.getContentType(),
                fields.getCreationTime(),
                fields.getAbsoluteExpiryTime(),
                fields.getGroupId(),
                fields.getGroupSequence()));
    }

    private static Arbitrary<String> texts() {
        return Arbitraries.oneOf(Arbitraries.strings().ofMaxLength(8), Arbitraries.of("😀", "é".repeat(200)));
    }

    private static Arbitrary<byte[]> bytes() {
        return Arbitraries.bytes().array(byte[].class).ofMaxSize(8);
    }

    private static Arbitrary<String> names() {
        return Arbitraries.oneOf(
                Arbitraries.of(TAKEN_NAMES), Arbitraries.strings().alpha().ofMaxLength(3));
    }

    private static Arbitrary<Object> shared() {
        return Arbitraries.<Object>oneOf(
                        Arbitraries.of(true, false),
                        Arbitraries.bytes(),
                        Arbitraries.shorts(),
                        Arbitraries.integers(),
                        Arbitraries.longs(),
                        Arbitraries.integers().map(Float::intBitsToFloat),
                        Arbitraries.longs().map(Double::longBitsToDouble),
                        texts())
                .injectNull(0.05);
    }

    /** Lists hold no null, which protonj2 cannot write there. */
    private static Arbitrary<Object> nested(Arbitrary<Object> leaves, Arbitrary<?> keys) {
        return Arbitraries.recursive(
                () -> leaves,
                inner -> Arbitraries.<Object>oneOf(
                        inner,
                        inner.filter(Objects::nonNull).list().ofMaxSize(3),
                        Arbitraries.maps(keys, inner).ofMaxSize(3)),
                0,
                3);
    }

    private static Arbitrary<String> spelledIds() {
        return Arbitraries.of(
                        "ID:AMQP_STRING:", "ID:AMQP_ULONG:", "ID:AMQP_BINARY:", "ID:AMQP_NO_PREFIX:", "ID:", "12", "0a")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }

    @Provide
    Arbitrary<Object> values() {
        Arbitrary<Symbol> symbols = Arbitraries.strings().alpha().ofMaxLength(2).map(Symbol::valueOf);
        Arbitrary<Object> own = Arbitraries.oneOf(
                Arbitraries.bytes().map(UnsignedByte::valueOf),
                Arbitraries.shorts().map(UnsignedShort::valueOf),
                Arbitraries.integers().map(UnsignedInteger::valueOf),
                Arbitraries.longs().map(UnsignedLong::valueOf),
                Arbitraries.longs().map(bits -> new UUID(bits, ~bits)),
                Arbitraries.longs().map(Trips::timestamp),
                Arbitraries.chars(),
                bytes().map(Binary::new),
                symbols,
                Arbitraries.integers().array(int[].class).ofMaxSize(3),
                texts().array(String[].class).ofMaxSize(3),
                Arbitraries.of(new Decimal32(1), new UnknownDescribedType(Symbol.valueOf("d"), 1)));
        return Arbitraries.of(texts(), texts(), symbols, Arbitraries.integers())
                .flatMap(keys -> nested(Arbitraries.oneOf(shared(), own), keys));
    }

    @Provide
    Arbitrary<Map<String, Object>> entries() {
        return Arbitraries.maps(names(), values()).ofMaxSize(5);
    }

    @Provide
    Arbitrary<Properties> fields() {
        Arbitrary<Object> ids = Arbitraries.<Object>oneOf(
                        texts(),
                        spelledIds(),
                        bytes().map(Binary::new),
                        Arbitraries.longs().map(UnsignedLong::valueOf),
                        Arbitraries.longs().map(bits -> new UUID(bits, bits)))
                .injectNull(0.3);
        Arbitrary<String> text = texts().injectNull(0.3);
        Arbitrary<String> contentTypes =
                Arbitraries.of("text/plain", "a/b", "a".repeat(256)).injectNull(0.3);
        return Combinators.combine(
                        ids,
                        ids,
                        texts(),
                        text,
                        contentTypes,
                        Arbitraries.longs(),
                        Arbitraries.integers().injectNull(0.5))
                .as((id, correlation, to, other, contentType, time, sequence) -> {
                    Properties fields = new Properties()
                            .setMessageId(id)
                            .setCorrelationId(correlation)
                            .setTo(to)
                            .setReplyTo(other)
                            .setSubject(other)
                            .setGroupId(other)
                            .setContentType(contentType)
                            .setCreationTime(time)
                            .setAbsoluteExpiryTime(time);
                    return sequence == null ? fields : fields.setGroupSequence(sequence);
                });
    }

    @Provide
    Arbitrary<MessageProperties> basic() {
        Arbitrary<String> raw = bytes().map(WireText::decode);
        Arbitrary<String> text = Arbitraries.oneOf(
                        raw, spelledIds(), Arbitraries.strings().ofMaxLength(8))
                .injectNull(0.3);
        Arbitrary<Object> own = Arbitraries.oneOf(
                bytes(),
                bytes().map(LongBytes::new),
                Arbitraries.integers().map(digits -> BigDecimal.valueOf(digits, 2)),
                Arbitraries.longs()
                        .between(Instant.MIN.getEpochSecond(), Instant.MAX.getEpochSecond())
                        .map(Instant::ofEpochSecond));
        Arbitrary<String> keys = Arbitraries.oneOf(names(), raw);
        Arbitrary<Map<String, Object>> headers = Arbitraries.maps(keys, nested(Arbitraries.oneOf(shared(), own), keys))
                .ofMaxSize(5);
        return Combinators.combine(
                        text,
                        text,
                        text,
                        headers,
                        Arbitraries.longs().injectNull(0.3),
                        Arbitraries.integers().between(0, 255))
                .as((id, name, type, table, seconds, number) -> MessageProperties.parse(properties()
                        .messageId(id)
                        .correlationId(name)
                        .type(type)
                        .replyTo(name)
                        .appId(id)
                        .clusterId(type)
                        .contentType(type)
                        .contentEncoding(name)
                        .timestamp(seconds)
                        .priority(number)
                        .deliveryMode(1 + number % 2)
                        .expiration(number % 3 == 0 ? null : number.toString())
                        .headers(table)
                        .build()
                        .bytes()));
    }

    @Provide
    Arbitrary<Map<String, Object>> jmsMaps() {
        return Arbitraries.maps(texts(), Arbitraries.<Object>oneOf(shared(), bytes(), Arbitraries.chars()))
                .ofMaxSize(6);
    }
}
