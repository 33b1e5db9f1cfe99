package io.turnout.broker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import com.rabbitmq.client.Channel;
import io.turnout.internal.amqp.BasicMethod;
import io.turnout.internal.amqp.ChannelMethod;
import io.turnout.internal.amqp.ConnectionMethod;
import io.turnout.internal.amqp.Frames;
import java.io.IOException;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebSocketTest {
    private static final String UPGRADE = "GET / HTTP/1.1;Host: localhost;Connection: Upgrade;Upgrade: websocket;"
            + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==;Sec-WebSocket-Version: 13;";

    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @ParameterizedTest
    @CsvSource({"amqp, amqp", "binary AMQPWSB10 amqp, amqp", "binary AMQPWSB10, AMQPWSB10", "mqtt binary, binary"})
    void theBestOfTheOfferedSubprotocolsIsChosen(String offered, String chosen) throws Exception {
        List<String> names = List.of(offered.split(" "));
        try (WebSocketClient client = connect(request ->
                request.subprotocols(names.get(0), names.stream().skip(1).toArray(String[]::new)))) {
            assertThat(client.socket.getSubprotocol(), is(chosen));
        }
    }

    @Test
    void bytesReachTheProtocolHoweverTheyAreCutUpAndPingsAreAnsweredBetween() throws Exception {
        try (WebSocketClient client = connect(request -> request)) {
            byte[] header = Frames.PROTOCOL_HEADER;
            client.socket.sendBinary(ByteBuffer.wrap(header, 0, 1), true).join();
            client.send(new byte[0]);
            client.socket.sendBinary(ByteBuffer.wrap(header, 1, 3), false).join();
            client.socket.sendPing(ByteBuffer.wrap(new byte[] {7})).join();
            assertThat(client.nextPong(), is(new byte[] {7}));
            client.socket.sendBinary(ByteBuffer.wrap(header, 4, 4), true).join();

            assertThat(new String(client.nextMessage(), ISO_8859_1), containsString("PLAIN"));
        }
    }

    @Test
    void messagesWaitInTheirQueueWhileTheClientDoesNotRead() throws Exception {
        int messages = 400;
        byte[] body = new byte[100_000];
        Channel channel = broker.channel();
        channel.queueDeclare("q", true, false, false, null);
        for (int i = 0; i < messages; i++) {
            channel.basicPublish("", "q", null, body);
        }
        assertThat(channel.messageCount("q"), is((long) messages));
        try (WebSocketClient client = connect(request -> request)) {
            openChannel(client);
            client.pause();
            client.send(1, new BasicMethod.Consume("q", "", false, true, false, false, Map.of()));

            long waiting = messages;
            for (int quietTurns = 0; waiting == messages || quietTurns < 200; quietTurns++) {
                long now = channel.messageCount("q");
                quietTurns = now == waiting ? quietTurns : 0;
                waiting = now;
            }
            assertThat(waiting, greaterThan(0L));

            client.resume();
            for (long bytes = 0; bytes < (long) messages * body.length; ) {
                bytes += client.nextMessage().length;
            }
            assertThat(channel.messageCount("q"), is(0L));
        }
    }

    @Test
    void aCloseIsAnswered() throws Exception {
        try (WebSocketClient client = connect(request -> request)) {
            client.socket.sendClose(WebSocket.NORMAL_CLOSURE, "").join();

            assertThat(client.closeStatus(), is(1000));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void theBrokersLastBytesComeBeforeItsClose(int ioThreads) throws Exception {
        broker.configure(settings -> settings.ioThreads(ioThreads));
        String binaryFrameWithZeroMask = "\202\210\0\0\0\0not AMQP";
        String headerThenNormalClosure = "\202\10AMQP\0\0\11\1" + "\210\2\3\350";

        for (int round = 0; round < 20; round++) {
            try (RawClient client = new RawClient(broker.port())) {
                client.write(request(UPGRADE));
                client.readHttpHead();
                client.write(binaryFrameWithZeroMask.getBytes(ISO_8859_1));

                assertThat(new String(client.readUntilClosed(), ISO_8859_1), endsWith(headerThenNormalClosure));
            }
        }
    }

    @Test
    void textIsRefused() throws Exception {
        try (WebSocketClient client = connect(request -> request)) {
            client.socket.sendText("AMQP", true).join();

            assertThat(client.closeStatus(), is(1003));
        }
    }

    @ParameterizedTest
    @CsvSource({"82ff0000000000100001, 1009", "8200, 1002", "8080, 1002", "c280, 1002"})
    void anOversizedOrBrokenFrameIsRefusedByItsFirstBytes(String frame, int status) throws Exception {
        try (RawClient client = new RawClient(broker.port())) {
            client.write(request(UPGRADE));
            assertThat(client.readHttpHead(), startsWith("HTTP/1.1 101"));
            client.write(HexFormat.of().parseHex(frame));

            ByteBuffer close = ByteBuffer.wrap(client.readUntilClosed());
            assertThat(close.get(0), is((byte) 0x88));
            assertThat((int) close.getShort(2), is(status));
            assertThat("there is one frame", close.get(1) + 2, is(close.limit()));
        }
    }

    @Test
    void noPageMayConnectByDefault() throws Exception {
        assertThat(
                answerTo(UPGRADE + "Origin: http://localhost:8080;"),
                allOf(
                        startsWith("HTTP/1.1 403"),
                        endsWith("The origin \"http://localhost:8080\" is not in websocket-origins.\n")));
    }

    @Test
    void theBrokersOwnAddressIsAnOriginThatNeedsNoListingUnlessItIsAName() throws Exception {
        String rebound = UPGRADE.replace("localhost", "rebound.example:5672");
        assertThat(answerTo(rebound + "Origin: http://rebound.example:5672;"), startsWith("HTTP/1.1 403"));

        for (String host : List.of("localhost:5672", "127.0.0.1:5672", "[::1]:5672")) {
            String plainGet = "GET / HTTP/1.1;Host: " + host + ";Origin: http://" + host + ";";
            assertThat(answerTo(plainGet), startsWith("HTTP/1.1 426"));
        }
    }

    @Test
    void aPageOfAListedOriginMayConnect() throws Exception {
        broker.configure(config -> config.webSocketOrigins(List.of("HTTPS://Shop.example:443/")));
        try (WebSocketClient client = connect(request -> request.header("Origin", "https://shop.example"))) {
            client.send(Frames.PROTOCOL_HEADER);

            assertThat(new String(client.nextMessage(), ISO_8859_1), containsString("PLAIN"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://shop.example",
                "https://shop.example:8443",
                "https://shop.example.test",
                "https://my.shop.example",
                "http://localhost",
                "null",
                "",
                "https://shop.example;Origin: https://other.example"
            })
    void anOriginThatIsOnlyLikeAListedOneIsRefused(String origin) throws Exception {
        broker.configure(config -> config.webSocketOrigins(List.of("https://shop.example")));

        assertThat(answerTo(UPGRADE + "Origin: " + origin + ";"), startsWith("HTTP/1.1 403"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Upgrade: websocket | Accept: */*                               | 426 | AMQP port
            Version: 13        | Version: 8                                | 426 | must be 13
            Host: localhost    | Sec-WebSocket-Protocol: mqtt, v12.stomp   | 400 | subprotocol amqp
            Host: localhost    | Content-Length: 1000000                   | 400 | no body
            Host: localhost    | Transfer-Encoding: chunked                | 400 | no body
            Host: localhost    | Content-Length: many                      | 400 | not valid HTTP
            Sec-WebSocket-Key  | Other                                     | 400 | missing key
            GET                | POST                                      | 400 | POST
            HTTP/1.1           | SMTP                                      | 400 | not valid HTTP
            """)
    void anyOtherRequestIsToldWhatIsWrong(String part, String replacement, int status, String cause) throws Exception {
        assertThat(
                answerTo(UPGRADE.replace(part, replacement)),
                allOf(startsWith("HTTP/1.1 " + status), containsString("text/plain"), containsString(cause)));
    }

    @Test
    void aRequestIsRefusedOnceItsHeadersPassTheLimit() throws Exception {
        try (RawClient client = new RawClient(broker.port())) {
            client.write(("GET / HTTP/1.1\r\nCookie: " + "a".repeat(32 * 1024)).getBytes(ISO_8859_1));

            assertThat(client.readHttpHead(), startsWith("HTTP/1.1 431"));
        }
    }

    @Test
    void aFrameThatDoesNotWaitForTheAnswerEndsTheConnection() throws Exception {
        try (RawClient client = new RawClient(broker.port())) {
            client.write((new String(request(UPGRADE), ISO_8859_1) + "\u0082\u0088\0\0\0\0AMQP\0\0\u0009\u0001")
                    .getBytes(ISO_8859_1));

            assertThat(new String(client.readUntilClosed(), ISO_8859_1), not(containsString("PLAIN")));
        }
    }

    @Test
    void theHandshakeTimeoutCoversTheRequestAndTheProtocolHeader() throws Exception {
        broker.configure(config -> config.handshakeTimeout(Duration.ofMillis(500)));
        try (RawClient slow = new RawClient(broker.port());
                RawClient silent = new RawClient(broker.port())) {
            slow.write("GET / HT".getBytes(ISO_8859_1));
            silent.write(request(UPGRADE));

            assertThat(slow.readUntilClosed().length, is(0));
            assertThat(new String(silent.readUntilClosed(), ISO_8859_1), startsWith("HTTP/1.1 101"));
        }
    }

    private WebSocketClient connect(UnaryOperator<WebSocket.Builder> request) throws IOException {
        return new WebSocketClient(broker.port(), request);
    }

    private static void openChannel(WebSocketClient client) throws InterruptedException {
        client.send(Frames.PROTOCOL_HEADER);
        client.nextMessage();
        client.send(0, new ConnectionMethod.StartOk(Map.of(), "PLAIN", "\0guest\0guest".getBytes(ISO_8859_1), "en_US"));
        client.nextMessage();
        client.send(0, new ConnectionMethod.TuneOk(1, 131_072, 0));
        client.send(0, new ConnectionMethod.Open("/"));
        client.nextMessage();
        client.send(1, new ChannelMethod.Open());
        client.nextMessage();
    }

    private String answerTo(String lines) throws IOException {
        try (RawClient client = new RawClient(broker.port())) {
            client.write(request(lines));
            return new String(client.readUntilClosed(), ISO_8859_1);
        }
    }

    private static byte[] request(String lines) {
        return (lines + ";").replace(";", "\r\n").getBytes(ISO_8859_1);
    }
}
