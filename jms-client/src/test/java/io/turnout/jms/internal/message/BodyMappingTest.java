package io.turnout.jms.internal.message;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.internal.amqp.MessageProperties;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BodyMappingTest {
    private static final List<Object> VALUES = Arrays.asList(
            true,
            (byte) -1,
            (short) 2,
            '"',
            3,
            4L,
            Long.MIN_VALUE,
            0.1f,
            Float.NaN,
            -0.0,
            Double.NEGATIVE_INFINITY,
            "NaN",
            "é\n\uD800",
            new byte[] {1, -2},
            null);

    @Test
    void emptyMessagesKeepTheirClass() throws JMSException {
        for (Message message : List.of(
                new TurnoutMessage(),
                new TurnoutTextMessage(),
                new TurnoutTextMessage(""),
                new TurnoutBytesMessage(),
                new TurnoutMapMessage(),
                new TurnoutObjectMessage(Trips.DEFAULTS))) {
            Message received = Trips.roundTrip(message);
            assertThat(received.getClass().getName(), is(message.getClass().getName()));
            assertThat(received.getBody(String.class), is(message.getBody(String.class)));
        }
        assertThat(Trips.roundTrip(new TurnoutStreamMessage()).isBodyAssignableTo(Object.class), is(false));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void mapAndStreamEntriesKeepTheirExactTypes(boolean foreign) throws JMSException {
        MapMessage map = new TurnoutMapMessage();
        StreamMessage stream = new TurnoutStreamMessage();
        for (int i = 0; i < VALUES.size(); i++) {
            map.setObject("k" + i, VALUES.get(i));
            stream.writeObject(VALUES.get(i));
        }
        MapMessage receivedMap = (MapMessage) Trips.roundTrip(foreign ? Trips.foreign(MapMessage.class, map) : map);
        StreamMessage receivedStream =
                (StreamMessage) Trips.roundTrip(foreign ? Trips.foreign(StreamMessage.class, stream) : stream);
        for (int i = 0; i < VALUES.size(); i++) {
            assertThat(receivedMap.getObject("k" + i), is(VALUES.get(i)));
            assertThat(receivedStream.readObject(), is(VALUES.get(i)));
        }
        assertThrows(MessageEOFException.class, receivedStream::readObject);
    }

    @Test
    void foreignTextBytesAndObjectsAreSent() throws JMSException {
        BytesMessage bytes = new TurnoutBytesMessage();
        bytes.writeBytes(new byte[8192]);
        bytes.setIntProperty("n", 1);
        ObjectMessage object = new TurnoutObjectMessage(Trips.DEFAULTS);
        object.setObject(5);
        Message receivedBytes = Trips.roundTrip(Trips.foreign(BytesMessage.class, bytes));
        assertThat(receivedBytes.getBody(byte[].class), is(new byte[8192]));
        assertThat(receivedBytes.getIntProperty("n"), is(1));
        assertThat(Trips.roundTrip(Trips.foreign(ObjectMessage.class, object)).getBody(Integer.class), is(5));
        assertThat(
                Trips.roundTrip(Trips.foreign(TextMessage.class, new TurnoutTextMessage("é")))
                        .getBody(String.class),
                is("é"));
    }

    @Test
    void aMapIsPlainJson() throws JMSException {
        MapMessage map = new TurnoutMapMessage();
        map.setLong("c", (1L << 53) + 1);
        map.setBytes("b", new byte[] {9, 1, 2}, 1, 2);
        map.setInt("a", 1);
        WireMessage wire = Trips.sent(map);
        assertThat(new String(wire.body(), UTF_8), is("{\"a\":1,\"b\":\"AQI=\",\"c\":\"9007199254740993\"}"));
        assertThat(wire.properties().headers(), is(Map.of("x-jms-kind", "map", "x-jms-types", "ixl")));
    }

    @Test
    void aMapWithoutLettersGetsTheTypesOfItsJson() throws JMSException {
        Message received = Trips.received(
                MessageProperties.builder().header("x-jms-kind", "map"),
                "{\"b\":1,\"a\":1.5,\"c\":4294967296}".getBytes(UTF_8));
        assertThat(received.getBody(Object.class), is(Map.of("a", 1.5, "b", 1, "c", 4_294_967_296L)));
    }

    @ParameterizedTest
    @CsvSource({
        "text/html,UTF-8",
        "Application/JSON; v=1,UTF-8",
        "application/soap+xml,UTF-8",
        "text/plain; charset=\"ISO-8859-1\",ISO-8859-1"
    })
    void textualTypesAreTextInTheirCharsetBothWays(String contentType, String charset) throws JMSException {
        byte[] body = "é".getBytes(Charset.forName(charset));
        Message received = Trips.received(MessageProperties.builder().contentType(contentType), body);
        assertThat(received.getBody(String.class), is("é"));
        assertThat(Trips.sent(received).body(), is(body));
    }

    @Test
    void textThatItsCharsetCannotHoldIsRefused() throws JMSException {
        Message message = new TurnoutTextMessage("€");
        message.setStringProperty("JMS_AMQP_ContentType", "text/plain;charset=US-ASCII");
        assertThrows(MessageFormatException.class, () -> Trips.sent(message));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text/plain||| é
            text/plain;charset=nonsense||| a
            image/png||| a
            application/x-java-serialized-object||| pickle
            text/plain|bytes|| a
            |message|| a
            |null-text|| a
            |map|| [1]
            |map|| {"a":{}}
            |map|| {"a":1,"a":2}
            |map|| {"a":1} 2
            |map|| {"a":
            |stream|| [1
            |stream|ii| [1]
            |stream|b| [300]
            |stream|t| [1]
            |stream|?| [1]
            """)
    void aBodyThatDoesNotFitItsKindArrivesAsIntactBytes(String contentType, String kind, String types, String text)
            throws JMSException {
        byte[] body = text.getBytes(ISO_8859_1);
        Message received = Trips.received(
                MessageProperties.builder()
                        .contentType(contentType)
                        .header("x-jms-kind", kind)
                        .header("x-jms-types", types),
                body);
        assertThat(received, instanceOf(BytesMessage.class));
        assertThat(Trips.roundTrip(received).getBody(byte[].class), is(body));
    }

    @Test
    void aSentBodyIsUntouchedByLaterWrites() throws JMSException {
        BytesMessage message = new TurnoutBytesMessage();
        byte[] source = {1, 2};
        message.writeBytes(source);
        source[0] = 9;
        WireMessage first = Trips.sent(message);
        message.writeByte((byte) 3);
        WireMessage second = Trips.sent(message);
        message.getBody(byte[].class)[0] = 9;
        message.clearBody();
        message.writeInt(-1);
        assertThat(first.body(), is(new byte[] {1, 2}));
        assertThat(second.body(), is(new byte[] {1, 2, 3}));
    }

    @Test
    void bytesAreWriteOnlyThenReadOnlyAndAShortReadConsumesNothing() throws JMSException {
        BytesMessage message = new TurnoutBytesMessage();
        message.writeObject("é");
        message.writeObject(1.5);
        message.writeShort((short) -1);
        assertThrows(MessageNotReadableException.class, message::getBodyLength);
        message.reset();
        assertThrows(MessageNotWriteableException.class, () -> message.writeInt(1));
        assertThat(List.of(message.getBodyLength(), message.readUTF(), message.readDouble()), contains(14L, "é", 1.5));
        assertThrows(MessageEOFException.class, message::readInt);
        assertThrows(MessageEOFException.class, message::readUTF);
        assertThat(List.of(message.readUnsignedShort(), message.readBytes(new byte[1])), contains(65_535, -1));
    }

    @Test
    void aStreamHandsOutBytesInPiecesAndRetriesAFailedRead() throws JMSException {
        StreamMessage message = new TurnoutStreamMessage();
        message.writeBytes(new byte[4]);
        message.writeBytes(new byte[0]);
        message.writeObject(null);
        message.writeString("x");
        message.reset();
        byte[] piece = new byte[2];
        assertThat(message.readBytes(piece), is(2));
        assertThrows(MessageFormatException.class, message::readObject);
        assertThat(
                List.of(
                        message.readBytes(piece),
                        message.readBytes(piece),
                        message.readBytes(piece),
                        message.readBytes(piece)),
                contains(2, -1, 0, -1));
        assertThrows(NumberFormatException.class, message::readInt);
        assertThat(message.readString(), is("x"));
    }

    @Test
    void aReceivedBodyIsReadOnlyUntilCleared() throws JMSException {
        TextMessage received = (TextMessage) Trips.roundTrip(new TurnoutTextMessage("a"));
        assertThrows(MessageNotWriteableException.class, () -> received.setText("b"));
        assertThrows(MessageFormatException.class, () -> received.getBody(Boolean.class));
        received.clearBody();
        received.setText("b");
        assertThat(received.getBody(CharSequence.class), is("b"));
    }
}
