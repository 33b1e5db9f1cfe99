package io.turnout.jms;

import static io.turnout.jms.Texts.PATIENCE_MILLIS;
import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.Channel;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DiskAlarmTest {
    @RegisterExtension
    static final TestBroker broker =
            new TestBroker(config -> config.memoryBytes(16 << 20).handshakeTimeout(Duration.ofSeconds(1)));

    private final Queue queue = broker.newQueue();

    @AfterEach
    void clearTheAlarm() {
        setAlarm(false);
    }

    @Test
    void sendsWaitWhileTheSameConnectionConsumes() throws JMSException {
        broker.fill(queue, "waiting");
        setAlarm(true);
        Session session = broker.connect("sendTimeout=500").createSession();

        JMSException blocked = assertThrows(ResourceAllocationException.class, () -> send(session, queue, "early"));

        assertThat(blocked.getMessage(), containsString("low on disk"));
        assertThat(drain(session.createConsumer(queue)), contains("waiting"));
        setAlarm(false);
        send(session, queue, "late");
    }

    @Test
    void aLargeMessageSentOnOldCreditIsRefusedSoThatItsConnectionCanConsume() throws JMSException {
        Session session = broker.connect("failover=false").createSession();
        send(session, queue, "waiting");
        setAlarm(true);

        JMSException refusal =
                assertThrows(ResourceAllocationException.class, () -> send(session, queue, "x".repeat(5 << 20)));

        assertThat(refusal.getMessage(), containsString("low on disk"));
        assertThat(drain(session.createConsumer(queue)), contains("waiting"));
    }

    @Test
    void aStockPublisherIsBlockedAndUnblockedWhileOthersConsume() throws Exception {
        broker.fill(queue, "waiting");
        Channel publisher = broker.rabbit();
        BlockingQueue<String> notices = new LinkedBlockingQueue<>();
        publisher.getConnection().addBlockedListener(notices::add, () -> notices.add("unblocked"));
        setAlarm(true);

        publisher.basicPublish("", "nowhere", null, new byte[1]);

        assertThat(notices.poll(PATIENCE_MILLIS, MILLISECONDS), is("low on disk"));
        assertThat(
                new String(broker.rabbit().basicGet(queue.getQueueName(), true).getBody(), UTF_8), is("waiting"));
        setAlarm(false);
        assertThat(notices.poll(PATIENCE_MILLIS, MILLISECONDS), is("unblocked"));
    }

    private static void setAlarm(boolean raised) {
        broker.administer((core, accounts) -> core.kernel().memory().setDiskAlarm(raised));
    }
}
