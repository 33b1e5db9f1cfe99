package io.turnout.jms;

import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.send;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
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
    void branchesThatNobodyFinishesAreBoundedByTheMemory() throws Exception {
        XAResource resource = broker.xaSession(broker.url("")).getXAResource();
        List<Xid> unfinished = Stream.generate(Xids::newXid).limit(256).toList();
        for (Xid xid : unfinished) {
            resource.start(xid, XAResource.TMNOFLAGS);
            resource.end(xid, XAResource.TMSUCCESS);
        }
        Xid next = Xids.newXid();

        XAException refusal = assertThrows(XAException.class, () -> resource.start(next, XAResource.TMNOFLAGS));

        assertThat(refusal.errorCode, is(XAException.XAER_RMERR));
        assertThat(refusal.getMessage(), containsString("256 unfinished branches"));
        resource.rollback(unfinished.get(0));
        resource.start(next, XAResource.TMNOFLAGS);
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
