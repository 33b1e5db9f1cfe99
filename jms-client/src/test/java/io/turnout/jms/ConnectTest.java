package io.turnout.jms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.notNullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetric;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.turnout.internal.amqp.ConnectionMethod;
import io.turnout.internal.amqp.Frames;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConnectTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static String failureAgainst(byte[] greeting, String options) throws IOException {
        try (ServerSocket server = listen()) {
            Background.run(() -> {
                try (Socket socket = server.accept()) {
                    socket.getOutputStream().write(greeting);
                    socket.getInputStream().readAllBytes();
                }
            });
            String url = "amqp://127.0.0.1:" + server.getLocalPort() + "?" + options;
            return assertThrows(JMSException.class, () -> broker.connectTo(url)).getMessage();
        }
    }

    @Test
    void aWrongPasswordIsRefusedAndNeverShown() {
        JMSException refusal = assertThrows(
                JMSSecurityException.class, () -> broker.factory("").createConnection("guest", "hunter2"));

        StringWriter trace = new StringWriter();
        refusal.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString(), allOf(containsString("'guest'"), not(containsString("hunter2"))));
    }

    @Test
    void anUnreachableBrokerIsNamedAndTheNextOneIsTried() throws Exception {
        try (Socket bound = new Socket()) {
            bound.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String dead = "127.0.0.1:" + bound.getLocalPort();

            JMSException failure = assertThrows(JMSException.class, () -> broker.connectTo("amqp://" + dead));

            assertThat(failure.getMessage(), allOf(containsString(dead), containsString("refused")));
            Connection second = broker.connectTo("amqp://" + dead + ",127.0.0.1:" + broker.port());
            assertThat(second.createSession().createTemporaryQueue(), notNullValue());
        }
    }

    @Test
    void aMissingVhostIsNamed() {
        String url = "amqp://127.0.0.1:" + broker.port() + "/nowhere";

        assertThat(
                assertThrows(JMSException.class, () -> broker.connectTo(url))
                        .getCause()
                        .getMessage(),
                containsString("nowhere"));
    }

    @Test
    void aBrokerWithoutTheExtensionIsRefusedWithTheReason() throws IOException {
        ByteBuf start = Unpooled.buffer();
        Frames.method(start, 0, new ConnectionMethod.Start(0, 9, Map.of("product", "Other"), "PLAIN", "en_US"));

        assertThat(
                failureAgainst(ByteBufUtil.getBytes(start), ""),
                allOf(containsString("Other"), containsString("lacks Turnout's JMS extension")));
    }

    @Test
    void aServerOfAnotherProtocolOrASilentOneIsExplained() throws IOException {
        assertThat(failureAgainst("HTTP/1.1 400".getBytes(UTF_8), ""), containsString("does not speak AMQP 0-9-1"));
        assertThat(failureAgainst(new byte[0], "connectTimeout=100"), containsString("100 ms (connectTimeout)"));
    }

    private static List<Thread> clientThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("turnout-client"))
                .toList();
    }

    @Test
    void tenThousandIdleConsumersNeedNoThreadsAndLeaveNothingBehind() throws JMSException {
        await().until(ConnectTest::clientThreads, empty());
        List<String> before = broker.topology();
        long bufferedBefore = bufferedBytes();
        Topic topic = broker.newTopic();
        AtomicInteger heard = new AtomicInteger();
        try (Connection connection = broker.connect("")) {
            for (int n = 0; n < 10_000; n += 10) {
                Session session = connection.createSession();
                for (int id = n; id < n + 10; id++) {
                    session.createConsumer(topic, "id = " + id).setMessageListener(message -> heard.incrementAndGet());
                }
            }
            assertThat(clientThreads(), hasSize(1));

            Session session = connection.createSession();
            Message message = session.createMessage();
            message.setIntProperty("id", 4321);
            session.createProducer(topic).send(message);
            await().untilAtomic(heard, is(1));
        }

        assertThat(broker.topology(), is(before));
        await().until(ConnectTest::clientThreads, empty());
        await().until(ConnectTest::bufferedBytes, lessThanOrEqualTo(bufferedBefore));
    }

    /** What client and broker hold together. The build runs these tests unpooled, which makes that exact. */
    private static long bufferedBytes() {
        ByteBufAllocatorMetric metric = ((UnpooledByteBufAllocator) ByteBufAllocator.DEFAULT).metric();
        return metric.usedDirectMemory() + metric.usedHeapMemory();
    }

    @Test
    void noLogLineOfAFailoverShowsThePassword() throws Exception {
        ByteArrayOutputStream logged = new ByteArrayOutputStream();
        StreamHandler handler = new StreamHandler(logged, new SimpleFormatter());
        Logger logger = Logger.getLogger("io.turnout.jms");
        logger.addHandler(handler);
        try {
            CuttingProxy proxy = broker.proxy();
            Connection connection = broker.connectTo(proxy.url("").replace("://", "://guest:guest@"));
            proxy.cut();
            await().untilAsserted(() -> {
                handler.flush();
                assertThat(logged.toString(UTF_8), containsString("Reconnected"));
            });
            connection.close();
        } finally {
            logger.removeHandler(handler);
        }

        assertThat(logged.toString(UTF_8), not(containsString(":guest")));
    }
}
