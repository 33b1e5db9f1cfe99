package io.turnout.broker.internal.conversion;

import static io.turnout.broker.internal.conversion.Trips.again;
import static io.turnout.broker.internal.conversion.Trips.annotations;
import static io.turnout.broker.internal.conversion.Trips.decoded;
import static io.turnout.broker.internal.conversion.Trips.encode;
import static io.turnout.broker.internal.conversion.Trips.hex;
import static io.turnout.broker.internal.conversion.Trips.natural;
import static io.turnout.broker.internal.conversion.Trips.plain;
import static io.turnout.broker.internal.conversion.Trips.properties;
import static io.turnout.broker.internal.conversion.Trips.property;
import static io.turnout.broker.internal.conversion.Trips.sent;
import static io.turnout.broker.internal.conversion.Trips.toAmqp091;
import static io.turnout.broker.internal.conversion.Trips.toAmqp10;
import static io.turnout.broker.internal.conversion.Trips.value;
import static io.turnout.broker.internal.conversion.Trips.view;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.anEmptyMap;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.turnout.broker.internal.core.message.Content;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.mapping.JmsFields;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Decimal32;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnsignedByte;
import org.apache.qpid.protonj2.types.UnsignedInteger;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.UnsignedShort;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.Footer;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderConversionTest {
    static Stream<Object> sharedValues() {
        return Stream.of(null, true, (byte) -1, (short) -2, -3, -4L, 1.5f, -0.0, "grüß");
    }

    @ParameterizedTest
    @MethodSource("sharedValues")
    void aPropertyOfAJmsTypeIsAHeaderOfThatTypeAndNothingElse(Object value) {
        Map<String, Object> expected = Collections.singletonMap("p", value);

        assertThat(view(property("p", value), value("")).headers(), is(expected));
        assertThat(toAmqp10(natural(properties().header("p", value), "")).applicationProperties, is(expected));
    }

    static Stream<Arguments> nearValues() {
        return Stream.of(
                arguments(UnsignedByte.valueOf((byte) -1), (short) 255),
                arguments(UnsignedShort.valueOf((short) -1), 65535),
                arguments(UnsignedInteger.valueOf(5), 5),
                arguments(UnsignedInteger.MAX_VALUE, 4294967295L),
                arguments(UnsignedLong.valueOf(5), 5L),
                arguments(UnsignedLong.valueOf(-1L), "18446744073709551615"),
                arguments('é', "é"),
                arguments(Symbol.valueOf("s"), "s"),
                arguments(new UUID(1, 2), "00000000-0000-0001-0000-000000000002"),
                arguments(Trips.timestamp(1234), Instant.ofEpochSecond(1)),
                arguments(new long[] {1000, 2}, List.of(1000L, 2L)),
                arguments(Map.of(Symbol.valueOf("k"), 1), Map.of("k", 1)));
    }

    @ParameterizedTest
    @MethodSource("nearValues")
    void aPropertyOfAnotherTypeIsShownInTheNearestAndComesBackInItsOwn(Object value, Object nearest) {
        byte[] section = encode(property("p", value));

        assertThat(view(section).header("p"), is(nearest));
        assertThat(plain(again(section).applicationProperties), is(plain(decoded(section).applicationProperties)));
    }

    @Test
    void aHeaderThatAConsumerChangedOrRemovedDoesNotComeBack() {
        Content content = toAmqp091(
                new ApplicationProperties(Map.of("a", UnsignedLong.valueOf(1), "b", UnsignedLong.valueOf(2))));

        Content changed = content.with(content.properties().toBuilder()
                .header("a", 9)
                .removeHeader("b")
                .build());

        assertThat(toAmqp10(changed).applicationProperties, is(Map.of("a", 9)));
    }

    @Test
    void whatNoHeaderCanHoldIsCarriedInOne() {
        Map<String, Object> odd =
                Map.of("decimal", new Decimal32(5), "n".repeat(256), 1, "x-jms-kind", "map", "x-both", "property");
        Footer footer = new Footer(Map.of(Symbol.valueOf("x-sum"), 7));

        Content content = toAmqp091(
                annotations("x-both", "annotation", "bare", 1), new ApplicationProperties(odd), value("x"), footer);

        assertThat(content.properties().headers().keySet(), is(Set.of("x-both", "x-amqp-rest")));
        Trips.Received back = toAmqp10(content);
        assertThat(content.properties().header("x-both"), is("property"));
        assertThat(back.applicationProperties, is(odd));
        assertThat(back.annotations, hasEntry("x-both", "annotation"));
        assertThat(back.annotations, hasEntry("bare", 1));
        assertThat(back.body, is(List.of(plain(value("x")))));
        assertThat(back.footer, is(footer));
    }

    @Test
    void carriedHeadersAreNoJmsProperties() {
        MessageProperties view =
                view(new Properties().setTo("q"), property("p", UnsignedLong.valueOf(1)), value(new Binary(hex("00"))));

        assertThat(view.headers().keySet(), is(Set.of("p", "x-amqp-to", "x-amqp-body", "x-amqp-exact")));
        assertThat(
                view.headers().keySet().stream()
                        .filter(name -> JmsFields.property(view, name) != null)
                        .toList(),
                is(List.of("p")));
    }

    @Test
    void aTableOrArrayIsAnAnnotationUnderItsOwnNameOrAPrefix() {
        Map<String, Object> headers = Map.of("x-trace", List.of("t"), "tags", List.of("a", Map.of("b", 1)));
        Content content = natural(properties().headers(headers), "");

        Trips.Received received = toAmqp10(content);

        assertThat(received.applicationProperties, is(anEmptyMap()));
        assertThat(received.annotations, hasEntry("x-trace", List.of("t")));
        assertThat(received.annotations, hasEntry("x-opt-header-tags", headers.get("tags")));
        assertThat(
                view(sent(content)).toBuilder()
                        .removeHeader("x-jms-destination")
                        .build()
                        .headers(),
                is(headers));
    }

    @Test
    void aPropertyNamedLikeAnAnnotationOrAFieldStaysAProperty() {
        Map<String, Object> named = Map.of("x-opt-key", "r", "JMSXGroupID", "g");

        assertThat(view(new ApplicationProperties(named)).header("x-opt-key"), is("r"));
        assertThat(again(new ApplicationProperties(named)).applicationProperties, is(named));
    }

    @Test
    void aDecimalIsShownAsADoubleAndComesBackAsADecimal() {
        Content content = natural(properties().header("price", new BigDecimal("1.50")), "");

        assertThat(toAmqp10(content).applicationProperties, is(Map.of("price", 1.5)));
        assertThat(view(sent(content)).header("price"), is(new BigDecimal("1.50")));
    }

    @Test
    void neitherCarrierCanClaimAUser() {
        byte[] sections = encode(new Properties().setUserId("admin".getBytes(UTF_8)));
        Content carrying = natural(properties().header("x-amqp-exact", sections).header("x-amqp-rest", sections), "");
        Binary basic = new Binary(properties().userId("admin").build().bytes());

        assertThat(toAmqp10(carrying).properties.getUserId(), is(nullValue()));
        assertThat(view(annotations("x-opt-basic-rest", basic)).userId(), is(nullValue()));
    }

    @Test
    void aCarrierThatHoldsSomethingElseIsItselfCarried() {
        Content content = natural(properties().header("x-amqp-rest", hex("ff")), "");

        assertThat(view(sent(content)).header("x-amqp-rest"), is(hex("ff")));
        assertThat(again(annotations("x-opt-basic-rest", "text")).annotations, hasEntry("x-opt-basic-rest", "text"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x-request-id", "x-b3-traceid", "x-correlation-id", "x-größe"})
    void anApplicationsXHeaderIsAPropertyInBothProtocols(String name) {
        Map<String, Object> expected = Map.of(name, "r");

        assertThat(toAmqp10(natural(properties().header(name, "r"), "")).applicationProperties, is(expected));
        assertThat(view(property(name, "r"), value("")).headers(), is(expected));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x-opt-partition-key", "x-first-death-queue", "x-last-death-reason"})
    void aHeaderThatIsMeantForBrokersIsAnAnnotation(String name) {
        Trips.Received received = toAmqp10(natural(properties().header(name, "v"), ""));

        assertThat(received.annotations, hasEntry(name, "v"));
        assertThat(received.applicationProperties, is(anEmptyMap()));
    }

    @Test
    void anXAnnotationIsAHeaderAndComesBackAsAnAnnotation() {
        byte[] section = encode(annotations("x-trace", "t"));

        assertThat(JmsFields.property(view(section), "x-trace"), is("t"));
        assertThat(again(section).annotations, hasEntry("x-trace", "t"));
        assertThat(again(section).applicationProperties, is(anEmptyMap()));
    }

    @Test
    void theAnnotationForFurtherRoutingKeysIsTheCcHeader() {
        List<String> keys = List.of("a", "b");

        assertThat(view(annotations("x-cc", keys), value("")).headers(), is(Map.of("CC", keys)));
        assertThat(toAmqp10(natural(properties().header("CC", keys), "")).annotations, hasEntry("x-cc", keys));
    }
}
