package io.turnout.internal.amqp;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldTablesTest {
    static Stream<Arguments> writtenTags() {
        return Stream.of(
                Arguments.of("74 01", true),
                Arguments.of("62 ff", (byte) -1),
                Arguments.of("73 fffe", (short) -2),
                Arguments.of("49 fffffffd", -3),
                Arguments.of("6c fffffffffffffffc", -4L),
                Arguments.of("66 3fc00000", 1.5f),
                Arguments.of("64 3ff8000000000000", 1.5),
                Arguments.of("44 02 ffffff85", new BigDecimal("-1.23")),
                Arguments.of("53 00000002 c3a9", "é"),
                Arguments.of("53 00000003 efbfbd", "\uFFFD"),
                Arguments.of("53 00000002 c328", new LongBytes(Wire.hex("c328"))),
                Arguments.of("78 00000002 0102", new byte[] {1, 2}),
                Arguments.of("54 0000000000000010", Instant.ofEpochSecond(16)),
                Arguments.of("41 00000003 7400 56", Arrays.asList(false, null)),
                Arguments.of("46 00000004 016e 6205", Map.of("n", (byte) 5)),
                Arguments.of("56", null));
    }

    static Stream<Arguments> tagsThatAreOnlyRead() {
        return Stream.of(
                Arguments.of("42 ff", (short) 255),
                Arguments.of("75 ffff", 65_535),
                Arguments.of("69 ffffffff", 4_294_967_295L),
                Arguments.of("4c ffffffffffffffff", -1L),
                Arguments.of("54 7fffffffffffffff", Instant.ofEpochSecond(Instant.MAX.getEpochSecond())));
    }

    @ParameterizedTest
    @MethodSource({"writtenTags", "tagsThatAreOnlyRead"})
    void eachTagIsReadAsItsJavaType(String bytes, Object value) {
        assertThat(FieldTables.decode(Wire.hex(Wire.sized("016b" + bytes))).get("k"), is(value));
    }

    @ParameterizedTest
    @MethodSource("writtenTags")
    void eachJavaTypeIsWrittenUnderItsTag(String bytes, Object value) {
        assertThat(Wire.hex(FieldTables.encode(Collections.singletonMap("k", value))), is(Wire.sized("016b" + bytes)));
    }

    @ParameterizedTest
    @MethodSource({"writtenTags", "tagsThatAreOnlyRead"})
    void aHeaderKeepsItsBytesWhenOthersAreEdited(String bytes) {
        MessageProperties original =
                MessageProperties.parse(Wire.hex("2000" + Wire.sized("016156 016b" + bytes + "016156")));
        MessageProperties edited =
                original.toBuilder().removeHeader("a").header("b", true).build();
        assertThat(Wire.hex(edited.bytes()), is("2000" + Wire.sized("016b" + bytes + "01627401")));
    }

    @Test
    void tablesFollowOneAnotherInABuffer() {
        ByteBuf buffer = Unpooled.buffer();
        FieldTables.write(buffer, Map.of());
        FieldTables.write(buffer, Map.of("a", 1));
        assertThat(FieldTables.read(buffer), is(Map.of()));
        assertThat(FieldTables.read(buffer), is(Map.of("a", 1)));
        assertThrows(AmqpException.class, () -> FieldTables.read(buffer));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "ffffffff",
                "00000001 05",
                "00000003 016b 5a",
                "00000004 016b 4900",
                "00000007 016b 53ffffffff",
                "00000000 00"
            })
    void malformedTablesAreFrameErrors(String bytes) {
        assertThat(
                assertThrows(AmqpException.class, () -> FieldTables.decode(Wire.hex(bytes)))
                        .code(),
                is(ReplyCode.FRAME_ERROR));
    }

    @Test
    void nestingEndsAtSixtyFourLevelsBothWays() {
        Map<String, Object> table = Map.of();
        for (int depth = 1; depth < 64; depth++) {
            table = Map.of("k", table);
        }
        byte[] deepest = FieldTables.encode(table);
        assertThat(FieldTables.decode(deepest), is(table));
        Map<String, Object> tooDeep = Map.of("k", table);
        assertThrows(IllegalArgumentException.class, () -> FieldTables.encode(tooDeep));
        assertThrows(AmqpException.class, () -> FieldTables.decode(Wire.hex(Wire.sized("016b46" + Wire.hex(deepest)))));
    }

    @Test
    void valuesWithNoWireFormAreRefused() {
        for (Object value : List.of('c', new BigDecimal("1e30"), new BigDecimal("1e-300"), Map.of(1, 2))) {
            assertThrows(IllegalArgumentException.class, () -> FieldTables.encode(Map.of("k", value)));
        }
    }

    @Test
    void equivalenceIgnoresWidthsAndNothingElse() {
        Object narrow = Map.of("a", List.of((byte) 5, 1.5f, new byte[] {1}), "b", -0.0);
        Object wide = Map.of("b", 0.0, "a", List.of(5L, 1.5, new byte[] {1}));
        assertThat(FieldTables.equivalent(narrow, wide), is(true));
        assertThat(
                FieldTables.canonical(narrow).hashCode(),
                is(FieldTables.canonical(wide).hashCode()));
        assertThat(FieldTables.equivalent(5, "5"), is(false));
        assertThat(FieldTables.equivalent(List.of(1, 2), List.of(2, 1)), is(false));
        assertThat(FieldTables.equivalent(Collections.singletonMap("a", null), Map.of()), is(false));
    }
}
