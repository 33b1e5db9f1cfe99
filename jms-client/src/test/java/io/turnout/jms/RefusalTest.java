package io.turnout.jms;

import static io.turnout.jms.Background.recordingIn;
import static io.turnout.jms.Texts.send;
import static io.turnout.jms.Xids.errorOf;
import static io.turnout.jms.Xids.newXid;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.Channel;
import io.turnout.broker.internal.core.access.UserLimits;
import io.turnout.broker.internal.security.Grant;
import io.turnout.broker.internal.security.PasswordHash;
import io.turnout.broker.internal.security.User;
import io.turnout.jms.CuttingProxy.Direction;
import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XASession;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The broker refuses part of a transaction, or its refusal meets a failover. */
class RefusalTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue queue = broker.newQueue();
    private final List<Object> outcomes = new CopyOnWriteArrayList<>();

    private static Queue fullQueue(Channel rabbit) throws Exception {
        Queue full = broker.newQueue();
        rabbit.queueDeclare(
                full.getQueueName(), true, false, false, Map.of("x-max-length", 0, "x-overflow", "reject-publish"));
        return full;
    }

    private void sendOneThatIsTakenAndOneThatIsNot(Session session) throws JMSException {
        send(session, queue, "half");
        session.createProducer(session.createQueue("/exchanges/missing/key"))
                .send(session.createMessage(), recordingIn(outcomes));
    }

    @Test
    void aRefusedAsynchronousSendRollsItsTransactionBack() throws Exception {
        Session session = broker.session(Session.SESSION_TRANSACTED);
        sendOneThatIsTakenAndOneThatIsNot(session);

        assertThrows(TransactionRolledBackException.class, session::commit);
        send(session, queue, "next");
        session.commit();

        assertThat(outcomes.get(0), instanceOf(InvalidDestinationException.class));
        assertThat(broker.drain(queue), contains("next"));
    }

    @Test
    void aRefusedAsynchronousSendRollsItsBranchBack() throws Exception {
        XASession session = broker.xaSession(broker.url(""));
        XAResource resource = session.getXAResource();
        Xid xid = newXid();
        resource.start(xid, XAResource.TMNOFLAGS);
        sendOneThatIsTakenAndOneThatIsNot(session);
        resource.end(xid, XAResource.TMSUCCESS);

        assertThat(errorOf(() -> resource.prepare(xid)), is(XAException.XA_RBROLLBACK));
        assertThat(broker.drain(queue), empty());
    }

    @Test
    void aCommitWhoseRefusalIsLostIsKnownToHaveRolledBack() throws Exception {
        CuttingProxy proxy = broker.proxy();
        Session session = broker.connectTo(proxy.url("")).createSession(Session.SESSION_TRANSACTED);
        send(session, fullQueue(broker.rabbit()), "too many");
        proxy.lose(Direction.TO_CLIENT);

        Background<Void> commit = Background.run(session::commit);
        proxy.cutOnceSomethingIsLost();

        assertThrows(TransactionRolledBackException.class, commit::result);
    }

    @Test
    void aSendThatOnlyOneOfItsQueuesRefusedIsNotRepeatedAfterARestart() throws Exception {
        Channel rabbit = broker.rabbit();
        rabbit.exchangeDeclare("both", "fanout", true);
        rabbit.queueDeclare(queue.getQueueName(), true, false, false, null);
        rabbit.queueBind(queue.getQueueName(), "both", "");
        rabbit.queueBind(fullQueue(rabbit).getQueueName(), "both", "");
        CuttingProxy proxy = broker.proxy();
        Session session = broker.connectTo(proxy.url("")).createSession();
        proxy.lose(Direction.TO_CLIENT);
        Background<Void> send = Background.run(() -> send(session, session.createQueue("/exchanges/both/key"), "once"));
        await().until(() -> rabbit.messageCount(queue.getQueueName()) == 1);

        proxy.goDown();
        broker.restart();
        proxy.comeBack();

        assertThrows(JMSException.class, send::result);
        assertThat(broker.drain(queue), contains("once"));
    }

    @Test
    void aCallThatTheBrokerClosesTheConnectionOverIsNotRepeated() throws Exception {
        broker.administer((core, accounts) -> {
            accounts.putUser(new User("app", PasswordHash.of("secret"), Set.of()));
            accounts.putGrant(Grant.full("app", "/"));
            accounts.putUserLimits(new UserLimits("app", -1, 1));
        });
        CuttingProxy proxy = broker.proxy();
        Connection connection = broker.connectTo("amqp://app:secret@127.0.0.1:" + proxy.port());
        Session only = connection.createSession();

        JMSException refusal = assertThrows(JMSException.class, connection::createSession);
        send(only, queue, "still here");

        assertThat(refusal.getMessage(), containsString("limit of (1)"));
        assertThat(proxy.connectionsAccepted(), is(2));
    }
}
