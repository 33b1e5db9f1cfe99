package io.turnout.jms;

import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.next;
import static io.turnout.jms.Texts.sendWith;
import static io.turnout.jms.Xids.errorOf;
import static io.turnout.jms.Xids.newXid;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import io.turnout.broker.internal.core.topology.DuplicateIds;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import jakarta.jms.XASession;
import java.util.List;
import java.util.Map;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuplicateIdTest {
    private static final Map<String, Object> ID = Map.of("_AMQ_DUPL_ID", "order-1");

    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue queue = broker.newQueue();

    private void sendOnce(String text, Map<String, Object> properties) throws Exception {
        sendWith(broker.session(Session.AUTO_ACKNOWLEDGE), queue, text, properties);
        broker.closeAll();
    }

    @Test
    void anIdOutlastsItsMessageAndARestart() throws Exception {
        sendOnce("first", ID);
        assertThat(broker.drain(queue), contains("first"));
        broker.restart();
        sendOnce("again", ID);
        assertThat(broker.drain(queue), empty());
    }

    @Test
    void theOldestIdOfADestinationIsForgottenFirstAlsoAfterARestart() throws Exception {
        Channel channel = broker.rabbit();
        channel.queueDeclare(queue.getQueueName(), true, false, false, null);
        channel.confirmSelect();
        for (int id = 0; id < DuplicateIds.PER_DESTINATION; id++) {
            AMQP.BasicProperties properties = new AMQP.BasicProperties.Builder()
                    .deliveryMode(2)
                    .headers(Map.of("_AMQ_DUPL_ID", id))
                    .build();
            channel.basicPublish("", queue.getQueueName(), properties, new byte[0]);
        }
        channel.waitForConfirmsOrDie();
        channel.queuePurge(queue.getQueueName());
        broker.closeAll();
        broker.restart();

        for (String id : List.of("new", "1", "0")) {
            sendOnce(id, Map.of("_AMQ_DUPL_ID", id));
        }
        assertThat(broker.drain(queue), contains("new", "0"));
    }

    @Test
    void aRefusedMessageMayBeSentAgain() throws Exception {
        Map<String, Object> capped = Map.of("x-max-length", 1, "x-overflow", "reject-publish");
        broker.rabbit().queueDeclare(queue.getQueueName(), true, false, false, capped);
        broker.fill(queue, "in the way");
        assertThrows(ResourceAllocationException.class, () -> sendOnce("refused", ID));
        broker.drain(queue);
        sendOnce("retried", ID);
        assertThat(broker.drain(queue), contains("retried"));
    }

    @Test
    void aQueueThatIsMadeAgainStartsAfresh() throws Exception {
        sendOnce("first", ID);
        broker.rabbit().queueDelete(queue.getQueueName());
        sendOnce("second", ID);
        assertThat(broker.drain(queue), contains("second"));
    }

    @Test
    void aRelaysIdCountsInsteadAndIsNotPassedOn() throws Exception {
        for (String id : List.of("a", "b", "a")) {
            sendOnce(id, Map.of("_AMQ_DUPL_ID", "same", "x-opt-dedup-id", id));
        }
        MessageConsumer consumer = broker.session(Session.AUTO_ACKNOWLEDGE).createConsumer(queue);
        assertThat(next(consumer).propertyExists("x-opt-dedup-id"), is(false));
        assertThat(drain(consumer), contains("b"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPlainReaderCanSendARelayedMessageAgain(boolean transacted) throws Exception {
        Session session = broker.session(transacted ? Session.SESSION_TRANSACTED : Session.AUTO_ACKNOWLEDGE);
        sendWith(session, queue, "relayed", Map.of("x-opt-dedup-id", "a"));
        if (transacted) {
            session.commit();
        }
        Channel channel = broker.rabbit();
        String name = queue.getQueueName();

        channel.basicPublish("", name, channel.basicGet(name, true).getProps(), new byte[1]);
        assertThat(channel.messageCount(name), is(1L));
    }

    @Test
    void aBranchsIdCountsOnceItIsCommittedAndFailsALaterBranch() throws Exception {
        XASession session = broker.xaSession(broker.url(""));
        Xid undone = work(session, "undone");
        session.getXAResource().prepare(undone);
        session.getXAResource().rollback(undone);
        Xid kept = work(session, "kept");
        session.getXAResource().prepare(kept);
        broker.closeAll();
        broker.restart();

        XASession later = broker.xaSession(broker.url(""));
        later.getXAResource().commit(kept, false);
        Xid repeat = work(later, "repeat");
        assertThat(errorOf(() -> later.getXAResource().prepare(repeat)), is(XAException.XA_RBROLLBACK));
        assertThat(broker.drain(queue), contains("kept"));
    }

    private Xid work(XASession session, String text) throws Exception {
        Xid xid = newXid();
        session.getXAResource().start(xid, XAResource.TMNOFLAGS);
        sendWith(session, queue, text, ID);
        session.getXAResource().end(xid, XAResource.TMSUCCESS);
        return xid;
    }
}
