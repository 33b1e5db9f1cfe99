package io.turnout.jms;

import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.send;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LimitsTest {
    private static final int MAX_BODY_BYTES = 100_000;

    /** Without a directory, so that it cannot make room by spilling. */
    @RegisterExtension
    static final TestBroker broker = new TestBroker(
            config -> config.dataDirectory(null).memoryBytes(1 << 20).maxMessageBytes(MAX_BODY_BYTES));

    private final Queue queue = broker.newQueue();

    @Test
    void aBodyPastTheLimitIsRefusedAndTheSessionGoesOn() throws JMSException {
        Session session = broker.session(Session.AUTO_ACKNOWLEDGE);

        JMSException refusal = assertThrows(
                ResourceAllocationException.class, () -> send(session, queue, "x".repeat(MAX_BODY_BYTES + 1)));
        send(session, queue, "small");

        assertThat(refusal.getMessage(), containsString("100000"));
        assertThat(broker.drain(queue), contains("small"));
    }

    @Test
    void aFullBrokerBlocksSendsWhileTheSameConnectionDrainsIt() throws JMSException {
        Session session = broker.connect("sendTimeout=500").createSession();
        AtomicInteger sent = new AtomicInteger();

        JMSException blocked = assertThrows(ResourceAllocationException.class, () -> {
            while (sent.get() < 1000) {
                send(session, queue, "x".repeat(MAX_BODY_BYTES));
                sent.incrementAndGet();
            }
        });

        assertThat(blocked.getMessage(), allOf(containsString("sendTimeout"), containsString("memory")));
        MessageConsumer consumer = session.createConsumer(queue);
        assertThat(drain(consumer), hasSize(sent.get()));
        send(session, queue, "room again");
        assertThat(drain(consumer), contains("room again"));
    }
}
