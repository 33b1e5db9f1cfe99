package io.turnout.broker.internal.conversion;

import static io.turnout.broker.internal.conversion.Trips.NOW;
import static io.turnout.broker.internal.conversion.Trips.body;
import static io.turnout.broker.internal.conversion.Trips.encode;
import static io.turnout.broker.internal.conversion.Trips.hex;
import static io.turnout.broker.internal.conversion.Trips.limits;
import static io.turnout.broker.internal.conversion.Trips.property;
import static io.turnout.broker.internal.conversion.Trips.value;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.broker.BrokerConfig;
import io.turnout.broker.internal.core.kernel.Limits;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.DeliveryAnnotations;
import org.apache.qpid.protonj2.types.messaging.Footer;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadMessageTest {
    private static final Limits TIGHT =
            limits(BrokerConfig.builder().maxHeaderBytes(1024).maxHeaderDepth(4).maxMessageBytes(4096));

    @ParameterizedTest
    @CsvSource({
        "a10178, no descriptor",
        "00, longer than what holds it",
        "005379 40, unknown descriptor",
        "00a30161 40, unknown descriptor",
        "005377 01, unknown format code 0x1",
        "005377 a10578, longer than what holds it",
        "005375 b0ffffffff, longer than what holds it",
        "005377 d0 00000004 7fffffff, longer than what holds it",
        "005377 f0 00000005 7fffffff 50, longer than what holds it",
        "005377 f0 00000005 ffffffff 40, more elements than it has bytes",
        "005377 e0 08 02 e0 020945 020945, more elements than it has bytes",
        "005377 e0 02 00 01, unknown format code",
        "005377 c0 03 01 40 40, longer than its items",
        "005377 c1 02 01 40, key with no value",
        "005377 a101ff, not UTF-8",
        "005377 a302c3a9, not ASCII",
        "005377 5602, neither 0 nor 1",
        "005377 40 005377 40, amqp-value section cannot follow its amqp-value",
        "005375 a000 005376 45, amqp-sequence section cannot follow its data",
        "005373 45 005370 45, header section cannot follow its properties",
        "005373 45 005373 45, properties section cannot follow its properties",
        "005375 a100, data section cannot be of type string",
        "005370 c0 03 01 5401, durable in its header section cannot be of type int",
        "005373 c0 02 01 41, message-id in its properties section cannot be of type boolean",
        "005370 c0 07 06 404040404040, more than 5 fields",
        "005374 c1 03 02 41 41, key in its application-properties section cannot be of type boolean",
        "005372 c1 06 02 a102c3a9 41, key is not ASCII",
        "005374 c1 07 04 a100 41 a100 42, has a key twice"
    })
    void aMalformedMessageIsRefusedWithTheReason(String bytes, String reason) {
        assertRefused(hex(bytes), ReplyCode.SYNTAX_ERROR, reason);
    }

    @Test
    void aUserIdThatTheCoreCouldNotCheckIsRefused() {
        assertRefused(encode(new Properties().setUserId(new byte[256])), ReplyCode.SYNTAX_ERROR, "user-id");
    }

    @Test
    void nestingIsAcceptedUpToTheLimit() {
        Object four = List.of(List.of(List.of(List.of(1))));

        assertThat(
                body(ToAmqp091.convert(
                        FromAmqp10.read(encode(value(four)), TIGHT, NOW).content())),
                is("[[[[1]]]]"));
        assertRefused(encode(value(List.of(four))), ReplyCode.CONTENT_TOO_LARGE, "max-header-depth");
        assertRefused(encode(property("p", four)), ReplyCode.CONTENT_TOO_LARGE, "max-header-depth");
    }

    @Test
    void descriptorsCountAsNesting() {
        assertRefused(new byte[1 << 20], ReplyCode.CONTENT_TOO_LARGE, "max-header-depth");
        assertRefused(hex("005377" + "0040".repeat(100_000) + "40"), ReplyCode.CONTENT_TOO_LARGE, "max-header-depth");
        assertRefused(
                hex("005377 e0 ca 00" + "0040".repeat(100) + "40"), ReplyCode.CONTENT_TOO_LARGE, "max-header-depth");
    }

    @Test
    void allThatIsNotBodyCountsAsHeaders() {
        Map<Symbol, Object> large = Map.of(Symbol.valueOf("x-a"), "a".repeat(600));

        assertRefused(
                encode(new DeliveryAnnotations(large), value(""), new Footer(large)),
                ReplyCode.CONTENT_TOO_LARGE,
                "max-header-size");
    }

    @Test
    void headersMustFitAsAReaderOfTheOtherProtocolGetsThem() {
        assertRefused(encode(property("p", new boolean[500])), ReplyCode.CONTENT_TOO_LARGE, "max-header-size");
    }

    @Test
    void aBodyIsAcceptedUpToTheLimit() {
        assertThat(
                ToAmqp091.convert(FromAmqp10.read(encode(new Data(new byte[4096])), TIGHT, NOW)
                                .content())
                        .body()
                        .length,
                is(4096));
        assertRefused(encode(new Data(new byte[4097])), ReplyCode.CONTENT_TOO_LARGE, "max-message-size");
    }

    @Test
    void numberKeysCannotSlowTheLookUpOfNames() {
        Map<Object, Object> keys = new LinkedHashMap<>();
        for (long i = 0; i < 65; i++) {
            keys.put(UnsignedLong.valueOf(i), true);
        }

        assertRefused(encode(hex("005372"), keys), ReplyCode.SYNTAX_ERROR, "more than 64 ulong keys");
    }

    private static void assertRefused(byte[] bytes, ReplyCode code, String reason) {
        AmqpException refusal = assertThrows(AmqpException.class, () -> FromAmqp10.read(bytes, TIGHT, NOW));

        assertThat(refusal.detail(), containsString(reason));
        assertThat(refusal.code(), is(code));
    }
}
