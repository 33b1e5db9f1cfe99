package io.turnout.internal.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessagePropertiesTest {
    private static final String ALL =
            "fffc 0161 0162 00000004016b7401 02 09 0163 0164 0165 0166 0000000000000007 0167 0168 0169 016a";

    @Test
    void everyPropertyIsReadFromItsPlace() {
        MessageProperties all = MessageProperties.parse(Wire.hex(ALL));
        assertThat(
                List.of(
                        all.contentType(),
                        all.contentEncoding(),
                        all.headers(),
                        all.deliveryMode(),
                        all.priority(),
                        all.correlationId(),
                        all.replyTo(),
                        all.expiration(),
                        all.messageId(),
                        all.timestamp(),
                        all.type(),
                        all.userId(),
                        all.appId(),
                        all.clusterId()),
                contains("a", "b", Map.of("k", true), 2, 9, "c", "d", "e", "f", 7L, "g", "h", "i", "j"));
    }

    @Test
    void everyPropertyIsWrittenToItsPlace() {
        MessageProperties built = MessageProperties.builder()
                .clusterId("j")
                .appId("i")
                .userId("h")
                .type("g")
                .timestamp(7L)
                .messageId("f")
                .expiration("e")
                .replyTo("d")
                .correlationId("c")
                .priority(9)
                .deliveryMode(2)
                .header("gone", 1)
                .headers(Map.of("k", true))
                .contentEncoding("b")
                .contentType("a")
                .build();
        assertThat(built.bytes(), is(Wire.hex(ALL)));
    }

    @Test
    void absentPropertiesHaveTheirDefaults() {
        MessageProperties none = MessageProperties.builder().build();
        assertThat(none, is(MessageProperties.EMPTY));
        assertThat(
                Arrays.asList(
                        none.deliveryMode(),
                        none.priority(),
                        none.timestamp(),
                        none.type(),
                        none.hasHeaders(),
                        none.headers()),
                contains(0, -1, null, null, false, Map.of()));
    }

    @ParameterizedTest
    @ValueSource(strings = {ALL, "2000 00000000", "1800 00 00", "0400 03 ff00c3", "8000 00"})
    void aBuilderThatChangesNothingGivesTheSameBytes(String bytes) {
        assertThat(MessageProperties.parse(Wire.hex(bytes)).toBuilder().build().bytes(), is(Wire.hex(bytes)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "80", "8000", "8000 0261", "0000 00", "0040 00", "2000 00000002 0161"})
    void aListThatDoesNotMatchItsFlagsIsRefused(String bytes) {
        assertThrows(AmqpException.class, () -> MessageProperties.parse(Wire.hex(bytes)));
    }

    @Test
    void headersAreFoundByName() {
        MessageProperties message = MessageProperties.builder()
                .header("größe", 1)
                .header("void", null)
                .header("n", 1)
                .header("n", 2)
                .appendHeader("n", 3)
                .build();
        assertThat(message.header("größe"), is(1));
        assertThat(List.of(message.header("n"), message.headers().get("n")), contains(2, 2));
        assertThat(List.of(message.hasHeader("void"), message.hasHeader("voi")), contains(true, false));
        assertThat(message.hasHeaderMatching(HeaderNames.of("CC", "void")), is(true));
        assertThat(message.hasHeaderMatching(HeaderNames.of("m", "voif")), is(false));
    }

    @Test
    void aRefusedHeaderLeavesTheBuilderUsable() {
        MessageProperties.Builder builder = MessageProperties.builder().header("a", 1);
        assertThrows(IllegalArgumentException.class, () -> builder.header("b", List.of(1, new Object())));
        assertThat(MessageProperties.parse(builder.build().bytes()).headers(), is(Map.of("a", 1)));
    }

    @Test
    void shortStringsAreLimitedInBytes() {
        assertThat(MessageProperties.builder().type("€".repeat(85)).build().type(), is("€".repeat(85)));
        assertThrows(
                IllegalArgumentException.class,
                () -> MessageProperties.builder().type("€".repeat(86)).build());
    }

    @Property(seed = "1")
    void anyBytesSurviveAsText(@ForAll byte[] bytes) {
        assertThat(WireText.encode(WireText.decode(bytes)), is(bytes));
    }

    @Test
    void aCharacterWhoseLowSurrogateLooksLikeAnEscapeStaysUtf8() {
        String text = Character.toString(0x1F4A9);
        assertThat(WireText.encode(text), is(text.getBytes(UTF_8)));
    }
}
