package io.turnout.jms.internal.message;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.MessageFormatException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConversionsTest {
    private interface Read {
        Object from(MapMessage message, String name) throws JMSException;
    }

    private static final Map<String, Read> READS = Map.of(
            "boolean",
            MapMessage::getBoolean,
            "byte",
            MapMessage::getByte,
            "short",
            MapMessage::getShort,
            "char",
            MapMessage::getChar,
            "int",
            MapMessage::getInt,
            "long",
            MapMessage::getLong,
            "float",
            MapMessage::getFloat,
            "double",
            MapMessage::getDouble,
            "String",
            MapMessage::getString,
            "bytes",
            MapMessage::getBytes);

    private final MapMessage message = new TurnoutMapMessage();

    static Stream<Arguments> table() {
        return Stream.of(
                Arguments.of(true, "boolean String"),
                Arguments.of((byte) 1, "byte short int long String"),
                Arguments.of((short) 1, "short int long String"),
                Arguments.of('1', "char String"),
                Arguments.of(1, "int long String"),
                Arguments.of(1L, "long String"),
                Arguments.of(1f, "float double String"),
                Arguments.of(1d, "double String"),
                Arguments.of("1", "boolean byte short int long float double String"),
                Arguments.of(new byte[] {1}, "bytes"));
    }

    @ParameterizedTest
    @MethodSource("table")
    void aValueIsReadAsExactlyTheTypesInItsRow(Object value, String row) throws JMSException {
        message.setObject("v", value);
        for (Map.Entry<String, Read> read : READS.entrySet()) {
            if (List.of(row.split(" ")).contains(read.getKey())) {
                assertThat(read.getValue().from(message, "v"), not(nullValue()));
            } else {
                assertThrows(MessageFormatException.class, () -> read.getValue().from(message, "v"), read.getKey());
            }
        }
    }

    @Test
    void aMissingValueIsReadAsValueOfWouldReadNull() throws JMSException {
        assertThat(
                Arrays.asList(message.getBoolean("v"), message.getString("v"), message.getBytes("v")),
                contains(false, null, null));
        for (String type : List.of("byte", "short", "int", "long")) {
            assertThrows(NumberFormatException.class, () -> READS.get(type).from(message, "v"));
        }
        for (String type : List.of("char", "float", "double")) {
            assertThrows(NullPointerException.class, () -> READS.get(type).from(message, "v"));
        }
    }
}
