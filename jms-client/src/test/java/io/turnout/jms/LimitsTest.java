package io.turnout.jms;

import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.send;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LimitsTest {
    private static final int MAX_BODY_BYTES = 100_000;

    @RegisterExtension
    static final TestBroker broker =
            new TestBroker(config -> config.memoryBytes(1 << 20).maxMessageBytes(MAX_BODY_BYTES));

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
        try (Connection connection = broker.connect("sendTimeout=300")) {
            // Sends that wait in open transactions cannot be spilled to disk.
            List<Session> hoarders = new ArrayList<>();
            JMSException blocked = assertThrows(ResourceAllocationException.class, () -> {
                while (hoarders.size() < 1000) {
                    Session hoarder = connection.createSession(Session.SESSION_TRANSACTED);
                    hoarders.add(hoarder);
                    send(hoarder, queue, "x".repeat(MAX_BODY_BYTES));
                }
            });
            assertThat(blocked.getMessage(), allOf(containsString("sendTimeout"), containsString("memory")));

            for (Session hoarder : hoarders) {
                hoarder.commit();
            }
            Session session = connection.createSession();
            assertThat(drain(session.createConsumer(queue)), hasSize(hoarders.size() - 1));
            send(session, queue, "room again");
        }
    }
}
