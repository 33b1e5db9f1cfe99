package io.turnout.broker.internal.conversion;

import static io.turnout.broker.internal.conversion.Trips.annotations;
import static io.turnout.broker.internal.conversion.Trips.body;
import static io.turnout.broker.internal.conversion.Trips.decoded;
import static io.turnout.broker.internal.conversion.Trips.encode;
import static io.turnout.broker.internal.conversion.Trips.hex;
import static io.turnout.broker.internal.conversion.Trips.natural;
import static io.turnout.broker.internal.conversion.Trips.plain;
import static io.turnout.broker.internal.conversion.Trips.properties;
import static io.turnout.broker.internal.conversion.Trips.queued;
import static io.turnout.broker.internal.conversion.Trips.sent;
import static io.turnout.broker.internal.conversion.Trips.toAmqp091;
import static io.turnout.broker.internal.conversion.Trips.toAmqp10;
import static io.turnout.broker.internal.conversion.Trips.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.sameInstance;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Protocol;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Decimal64;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnknownDescribedType;
import org.apache.qpid.protonj2.types.UnsignedInteger;
import org.apache.qpid.protonj2.types.messaging.AmqpSequence;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BodyConversionTest {
    private static final String JAVA = "application/x-java-serialized-object";
    private static final String JSON = "application/json";
    private static final String TEXT = "text/plain";
    private static final String ENCODED = "application/x-amqp-sections";

    private static MessageAnnotations jms(int type) {
        return annotations("x-opt-jms-msg-type", (byte) type);
    }

    private static Properties typed(String contentType) {
        return new Properties().setContentType(contentType);
    }

    private static Data data(String text) {
        return new Data(text.getBytes(UTF_8));
    }

    private static Map<String, Object> kind(String kind) {
        return Map.of("x-jms-kind", kind);
    }

    private static Map<String, Object> mark(String mark) {
        return Map.of("x-amqp-body", mark);
    }

    /** Sections, and the body, content type and headers that they have on 0-9-1. */
    static Stream<Arguments> bodies() {
        Map<String, Object> flat = Map.of("b", 2L, "a", "x", "c", new Binary(new byte[] {1}), "d", 'é');
        return Stream.of(
                arguments(List.of(value("grüß")), "grüß", TEXT, Map.of()),
                arguments(List.of(typed(JSON), value("{}")), "{}", JSON, Map.of()),
                arguments(List.of(typed("a/b"), value("x")), "x", "a/b", kind("text")),
                arguments(List.of(value(null)), "", TEXT, kind("null-text")),
                arguments(List.of(jms(0), value(null)), "", null, kind("message")),
                arguments(List.of(new Properties().setSubject("s")), "", null, mark("none")),
                arguments(List.of(data("abc")), "abc", null, Map.of()),
                arguments(List.of(jms(3), typed(TEXT), data("abc")), "abc", TEXT, kind("bytes")),
                arguments(List.of(typed(JSON), data("[1]")), "[1]", JSON, mark("data")),
                arguments(List.of(value(new Binary(new byte[] {'a'}))), "a", null, mark("binary")),
                arguments(List.of(jms(1), typed(JAVA), new Data(hex("aced000570"))), "", JAVA, kind("null-object")),
                arguments(
                        List.of(jms(2), value(flat)),
                        "{\"a\":\"x\",\"b\":2,\"c\":\"AQ==\",\"d\":\"é\"}",
                        JSON,
                        Map.of("x-jms-kind", "map", "x-jms-types", "tlxc")),
                arguments(
                        List.of(jms(4), new AmqpSequence<>(List.of(true, (short) 1, Float.NaN, Long.MAX_VALUE))),
                        "[true,1,\"NaN\",\"9223372036854775807\"]",
                        JSON,
                        Map.of("x-jms-kind", "stream", "x-jms-types", "zsfl")),
                arguments(
                        List.of(value(Map.of("n", UnsignedInteger.valueOf(5)))),
                        "{\"n\":5}",
                        JSON,
                        Map.of("x-jms-kind", "map", "x-jms-types", "i", "x-amqp-body", "json:{I")),
                arguments(
                        List.of(value(List.of(1))),
                        "[1]",
                        JSON,
                        Map.of("x-jms-kind", "stream", "x-jms-types", "i", "x-amqp-body", "json:[i")),
                arguments(
                        List.of(value(Map.of("a", List.of(1L, Map.of(Symbol.valueOf("k"), 0.5))))),
                        "{\"a\":[1,{\"k\":0.5}]}",
                        JSON,
                        mark("json:{[l<d")),
                arguments(
                        List.of(value(Map.of("a", new String[] {"x", "y"}))),
                        "{\"a\":[\"x\",\"y\"]}",
                        JSON,
                        mark("json:{at")),
                arguments(List.of(value(42)), "42", JSON, mark("json:i")));
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void aBodyReachesTheOtherProtocolInItsNaturalFormAndComesBackAsItWas(
            List<Object> sections, String text, String contentType, Map<String, Object> headers) {
        Content content = toAmqp091(sections.toArray());

        assertThat(content.protocol(), is(Protocol.AMQP_0_9_1));
        assertThat(body(content), is(text));
        assertThat(content.properties().contentType(), is(contentType));
        assertThat(content.properties().headers(), is(headers));
        assertThat(toAmqp10(content).body, is(decoded(encode(sections.toArray())).body));
    }

    static Stream<byte[]> bodiesWithNoNaturalForm() {
        return Stream.of(
                encode(new AmqpSequence<>(List.of(1)), new AmqpSequence<>(List.of(2))),
                encode(value(new UnknownDescribedType(Symbol.valueOf("acme:point"), List.of(1, 2)))),
                encode(value(Map.of(1, "number keys"))),
                encode(value(List.of(new Decimal64(7L)))),
                hex("005377 c1 09 04 a10161 40 a10161 41"),
                hex("005377 e0 02 03 40"),
                encode(value(Collections.nCopies(100_001, true))),
                encode(value(List.of("\0".repeat(200_000)))));
    }

    @ParameterizedTest
    @MethodSource("bodiesWithNoNaturalForm")
    void aBodyWithNoNaturalFormStaysIntactAndIsMarked(byte[] sections) {
        Content content = toAmqp091(new Header().setDurable(true), sections);

        assertThat(ByteBuffer.wrap(content.body()), is(ByteBuffer.wrap(sections)));
        assertThat(content.properties().contentType(), is(ENCODED));
        assertThat(content.properties().headers(), is(mark("encoded")));
        assertThat(ToAmqp10.encode(queued(content), 0).shared(), is(sameInstance(content.body())));
        assertThat(ByteBuffer.wrap(toAmqp091(sent(content)).body()), is(ByteBuffer.wrap(sections)));
    }

    /** A 0-9-1 message, and its section, JMS type and content type on 1.0. */
    static Stream<Arguments> naturalBodies() {
        byte[] object = hex("aced0005 74 0001 61");
        return Stream.of(
                arguments(natural(properties().contentType(TEXT), "grüß"), value("grüß"), 5, TEXT),
                arguments(natural(properties().contentType(JSON), "{\"a\":[]}"), value("{\"a\":[]}"), 5, JSON),
                arguments(natural(properties(), "abc"), data("abc"), 3, null),
                arguments(natural(properties().contentType(TEXT), hex("ff")), new Data(hex("ff")), 3, TEXT),
                arguments(
                        natural(properties().contentType("text/x; charset=latin1"), hex("e9")),
                        value("é"),
                        5,
                        "text/x; charset=latin1"),
                arguments(natural(properties().contentType(JAVA), object), new Data(object), 1, JAVA),
                arguments(
                        natural(properties().contentType("a/b").headers(kind("object")), object),
                        new Data(object),
                        1,
                        JAVA),
                arguments(
                        natural(properties().contentType(JAVA).headers(kind("null-object")), ""),
                        new Data(hex("aced000570")),
                        1,
                        JAVA),
                arguments(natural(properties().headers(kind("message")), ""), value(null), 0, null),
                arguments(natural(properties().contentType(TEXT).headers(kind("null-text")), ""), value(null), 5, TEXT),
                arguments(
                        natural(
                                properties()
                                        .contentType(JSON)
                                        .headers(kind("map"))
                                        .header("x-jms-types", "bx"),
                                "{\"a\":1,\"b\":\"AQ==\"}"),
                        value(Map.of("a", (byte) 1, "b", new Binary(hex("01")))),
                        2,
                        null),
                arguments(
                        natural(properties().contentType(JSON).headers(kind("stream")), "[1,null]"),
                        new AmqpSequence<>(Arrays.asList(1, null)),
                        4,
                        null),
                arguments(
                        natural(properties().contentType(JSON).headers(kind("map")), "{\"a\":{}}"),
                        data("{\"a\":{}}"),
                        3,
                        JSON));
    }

    @ParameterizedTest
    @MethodSource("naturalBodies")
    void aPlainBodyGetsTheSectionThatQpidJmsWouldHaveWrittenAndComesBackAsItWas(
            Content content, Object section, int type, String contentType) {
        Trips.Received received = toAmqp10(content);

        assertThat(received.body, is(List.of(plain(section))));
        assertThat(received.messageType(), is((byte) type));
        assertThat(received.properties.getContentType(), is(contentType));
        Content back = toAmqp091(sent(content));
        assertThat(back.body(), is(content.body()));
        assertThat(back.properties().contentType(), is(content.properties().contentType()));
    }

    @Test
    void aBooleanIsWrittenInTheFormThatRheaReads() {
        Content content = natural(properties().headers(kind("stream")), "[true,false]");

        assertThat(ToAmqp10.encode(queued(content), 0).shared(), is(hex("005376 d0 00000006 00000002 41 42")));
    }

    @Test
    void aMessageForItsOwnProtocolIsNotTouched() {
        Content content = natural(properties(), "abc");

        assertThat(ToAmqp091.convert(content), is(sameInstance(content)));
    }

    @ParameterizedTest
    @ValueSource(strings = {TEXT, "image/png"})
    void textAndBytesAreNotCopiedForTheOtherProtocol(String contentType) {
        Content content = natural(properties().contentType(contentType), "x".repeat(1000));

        assertThat(ToAmqp10.encode(queued(content), 0).shared(), is(sameInstance(content.body())));
    }

    @Test
    void aStringThatItsCharacterSetCannotHoldStaysIntact() {
        Content content = toAmqp091(typed("text/plain; charset=us-ascii"), value("é"));

        assertThat(content.properties().headers(), is(Map.of("x-jms-kind", "bytes", "x-amqp-body", "encoded")));
        assertThat(toAmqp10(content).body, is(List.of(plain(value("é")))));
    }

    @Test
    void anObjectInAmqpTypesIsAMapOnTheOtherProtocolAndAnObjectAgainAfterwards() {
        Content content = toAmqp091(jms(1), value(Map.of("a", 1)));

        assertThat(content.properties().header("x-jms-kind"), is("map"));
        assertThat(toAmqp10(content).messageType(), is((byte) 1));
    }

    @Test
    void aTimestampIsMillisecondsInJsonAndATimestampAgainAfterwards() {
        Content content = toAmqp091(value(Trips.timestamp(1234)));

        assertThat(body(content), is("1234"));
        assertThat(ToAmqp10.encode(queued(content), 0).shared(), is(hex("005377 83 00000000000004d2")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"json:{i", "json:{tt", "json:[t", "json:", "json:{?", "encoded", "none", "unheard-of"})
    void aMarkThatDoesNotFitTheBodyIsIgnored(String stale) {
        Content content = natural(properties().contentType(JSON).headers(mark(stale)), "{\"a\":\"b\"}");

        assertThat(toAmqp10(content).body, is(List.of(plain(value("{\"a\":\"b\"}")))));
    }

    @Test
    void aBodyMarkedAsEncodedCannotBringOtherSections() {
        byte[] forged = encode(new Properties().setUserId("admin".getBytes(UTF_8)), value("x"));

        Trips.Received received = toAmqp10(natural(properties().headers(mark("encoded")), forged));

        assertThat(received.properties.getUserId(), is(nullValue()));
        assertThat(received.body, is(List.of(plain(new Data(forged)))));
    }

    @Test
    void severalDataSectionsAreOneBody() {
        byte[] parts = encode(data("[1,"), hex("005375 40"), data("2]"));
        Content json = toAmqp091(new Properties().setContentType("application/json"), parts);

        assertThat(body(json), is("[1,2]"));
        assertThat(json.properties().headers(), is(mark("data")));
        assertThat(body(toAmqp091(parts)), is("[1,2]"));
        assertThat(toAmqp091(parts).properties().headers(), is(Map.of()));
    }

    @Test
    void theLettersOfALongListFitAFrameOfTheUsualSize() {
        Content numbers = toAmqp091(value(Collections.nCopies(70_000, UnsignedInteger.valueOf(1))));

        assertThat(numbers.properties().bytes().length, is(lessThan(128 * 1024)));
        assertThat(body(numbers), is("[" + "1,".repeat(69_999) + "1]"));
        assertThat(toAmqp091(sent(numbers)).properties().header("x-amqp-body"), is("json:[" + "I".repeat(70_000)));
    }

    @Test
    void halfOfASurrogatePairIsStillAChar() {
        assertThat(body(toAmqp091(hex("005377 73 0000d800"))), is("\"\\uD800\""));
    }

    @Test
    void aContentTypeAsLongAsTheHeadersMayBeIsReadOnce() {
        String padding = " ".repeat(400_000);

        for (String contentType : List.of(padding + "a/b", "text/" + padding + ";\n")) {
            assertThat(body(toAmqp091(new Properties().setContentType(contentType), data("a"))), is("a"));
        }
    }
}
