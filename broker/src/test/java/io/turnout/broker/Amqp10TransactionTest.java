package io.turnout.broker;

import static io.turnout.broker.RawAmqp10Client.encode;
import static io.turnout.broker.RawAmqp10Client.frame;
import static io.turnout.broker.RawAmqp10Client.source;
import static io.turnout.broker.RawAmqp10Client.text;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import io.turnout.broker.RawAmqp10Client.Received;
import java.io.IOException;
import java.util.List;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.transactions.Coordinator;
import org.apache.qpid.protonj2.types.transactions.Declare;
import org.apache.qpid.protonj2.types.transactions.Declared;
import org.apache.qpid.protonj2.types.transactions.Discharge;
import org.apache.qpid.protonj2.types.transactions.TransactionErrors;
import org.apache.qpid.protonj2.types.transactions.TransactionalState;
import org.apache.qpid.protonj2.types.transport.DeliveryState;
import org.apache.qpid.protonj2.types.transport.Detach;
import org.apache.qpid.protonj2.types.transport.Disposition;
import org.apache.qpid.protonj2.types.transport.Role;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class Amqp10TransactionTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    private RawAmqp10Client client;
    private long coordinator;
    private long sender;

    @BeforeEach
    void connect() throws IOException {
        broker.configure(settings -> settings.maxMessageBytes(1000));
        client = broker.session10();
        coordinator = client.sender(new Coordinator());
        sender = client.sender("out");
        client.publish(client.sender("in"), "order");
        client.receiver(source("in"), 10);
    }

    @Test
    void aCommitAppliesSendsAndOutcomesTogetherAndSurvivesARestart() throws Exception {
        Received order = client.receive();
        Binary transaction = declare();
        client.settle(order, accepted(transaction));
        send(transaction, "invoice");
        assertEquals(0, broker.depthOf("out"));

        assertInstanceOf(Accepted.class, discharge(transaction, false));

        broker.restart();
        assertEquals(List.of(0L, 1L), List.of(broker.depthOf("in"), broker.depthOf("out")));
    }

    @Test
    void aRollbackDropsSendsAndReturnsWhatWasSettledWithItsCount() throws Exception {
        Received order = client.receive();
        Binary transaction = declare();
        client.settle(order, accepted(transaction));
        send(transaction, "invoice");

        assertInstanceOf(Accepted.class, discharge(transaction, true));

        assertEquals(1, client.receive().deliveryCount());
        assertEquals(0, broker.depthOf("out"));
    }

    @Test
    void anUnsettledDeliveryStaysWithItsLinkAfterARollbackAndIsSettledByACommit() throws Exception {
        Received order = client.receive();
        Binary first = declare();
        client.send(client.disposition(order, accepted(first)));
        discharge(first, true);
        assertEquals(0, client.transfersSoFar());

        Binary second = declare();
        client.send(client.disposition(order, accepted(second)));
        client.write(frame(client.transfer(coordinator), encode(new AmqpValue<>(new Discharge().setTxnId(second)))));

        Disposition settlement = client.expect(Disposition.class);
        assertEquals(List.of(Role.SENDER, true), List.of(settlement.getRole(), settlement.getSettled()));
    }

    @Test
    void losingTheConnectionRollsBack() throws Exception {
        Received order = client.receive();
        Binary transaction = declare();
        client.settle(order, accepted(transaction));
        send(transaction, "invoice");

        client.close();

        await().until(() -> broker.depthOf("in") == 1);
        assertEquals(0, broker.depthOf("out"));
    }

    @Test
    void aTransactionWithARefusedMessageCannotCommit() throws Exception {
        client.receive();
        Binary first = declare();
        Binary second = declare();
        send(first, "fits");
        client.write(frame(client.transfer(sender).setState(new TransactionalState().setTxnId(first)), new byte[1001]));
        client.write(frame(
                client.transfer(sender).setState(new TransactionalState().setTxnId(second)),
                text("after the link's end")));
        client.expect(Detach.class);

        for (Binary transaction : List.of(first, second)) {
            assertEquals(
                    TransactionErrors.TRANSACTION_ROLLBACK,
                    ((Rejected) discharge(transaction, false)).getError().getCondition());
        }
        assertEquals(0, broker.depthOf("out"));
    }

    @Test
    void anEndedTransactionIsUnknown() throws Exception {
        client.receive();
        Binary transaction = declare();
        discharge(transaction, false);

        assertEquals(
                TransactionErrors.UNKNOWN_ID,
                ((Rejected) discharge(transaction, false)).getError().getCondition());
    }

    private Binary declare() throws IOException {
        return ((Declared) client.publish(client.transfer(coordinator), encode(new AmqpValue<>(new Declare()))))
                .getTxnId();
    }

    private DeliveryState discharge(Binary transaction, boolean fail) throws IOException {
        return client.publish(
                client.transfer(coordinator),
                encode(new AmqpValue<>(new Discharge().setTxnId(transaction).setFail(fail))));
    }

    private void send(Binary transaction, String body) throws IOException {
        DeliveryState state = client.publish(
                client.transfer(sender).setState(new TransactionalState().setTxnId(transaction)), text(body));
        assertInstanceOf(Accepted.class, ((TransactionalState) state).getOutcome());
    }

    private static TransactionalState accepted(Binary transaction) {
        return new TransactionalState().setTxnId(transaction).setOutcome(Accepted.getInstance());
    }
}
