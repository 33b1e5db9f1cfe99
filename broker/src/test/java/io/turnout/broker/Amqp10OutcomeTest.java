package io.turnout.broker;

import static io.turnout.broker.RawAmqp10Client.frame;
import static io.turnout.broker.RawAmqp10Client.source;
import static io.turnout.broker.RawAmqp10Client.text;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.turnout.broker.RawAmqp10Client.Received;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.Modified;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.messaging.Released;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.apache.qpid.protonj2.types.transport.Attach;
import org.apache.qpid.protonj2.types.transport.DeliveryState;
import org.apache.qpid.protonj2.types.transport.Detach;
import org.apache.qpid.protonj2.types.transport.Disposition;
import org.apache.qpid.protonj2.types.transport.End;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.apache.qpid.protonj2.types.transport.Open;
import org.apache.qpid.protonj2.types.transport.ReceiverSettleMode;
import org.apache.qpid.protonj2.types.transport.Role;
import org.apache.qpid.protonj2.types.transport.SenderSettleMode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class Amqp10OutcomeTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    private RawAmqp10Client client;

    @BeforeEach
    void connect() throws IOException {
        client = broker.session10();
    }

    @Test
    void anAcceptedMessageIsGoneAndAnUnsettledOneReturnsAfterARestart() throws Exception {
        client.publish(client.sender("q"), "1", "2");
        client.receiver(source("q"), 2);
        Received first = client.receive();
        client.receive();
        client.send(client.disposition(first, Accepted.getInstance()));
        assertTrue(client.expect(Disposition.class).getSettled());

        broker.restart();

        client = broker.session10();
        client.receiver(source("q"), 5);
        Received again = client.receive();
        assertEquals(List.of("2", 1L), List.of(again.body(), again.deliveryCount()));
        assertEquals(0, client.transfersSoFar());
    }

    @Test
    void oneDispositionSettlesARangeHoweverWide() throws Exception {
        client.publish(client.sender("q"), "1", "2", "3");
        long receiver = client.receiver(source("q"), 3);
        client.sync();

        client.send(new Disposition()
                .setRole(Role.RECEIVER)
                .setFirst(1)
                .setLast(0x7FFF_FFFF)
                .setSettled(true)
                .setState(Accepted.getInstance()));
        client.detach(receiver, true);

        assertEquals(1, broker.depthOf("q"));
    }

    @Test
    void onlyAFailedDeliveryIsCounted() throws Exception {
        client.publish(client.sender("q"), "m");
        client.receiver(source("q"), 10);
        List<Long> counts = new ArrayList<>();
        for (DeliveryState state : Arrays.asList(
                Released.getInstance(),
                new Modified(false, false),
                new Modified(true, false),
                null,
                Accepted.getInstance())) {
            Received message = client.receive();
            counts.add(message.deliveryCount());
            client.settle(message, state);
        }

        assertEquals(List.of(0L, 0L, 0L, 1L, 2L), counts);
    }

    @Test
    void aMessageThatIsUndeliverableHereWaitsForAnotherLink() throws Exception {
        client.publish(client.sender("q"), "picky", "fine");
        client.receiver(source("q"), 1);
        Received picky = client.receive();
        client.settle(picky, new Modified(false, true));
        client.send(client.flow(picky.transfer().getHandle(), 1, 10));

        assertEquals("fine", client.receive().body());
        assertEquals(0, client.transfersSoFar());
        client.receiver(source("q"), 1);
        assertEquals("picky", client.receive().body());
    }

    @Test
    void aRejectedMessageIsKeptAsADeadLetterUnlessItsAddressWasRabbitMqs() throws Exception {
        client.publish(client.sender("q"), "kept", "dropped");
        for (String address : List.of("q", "/queues/q")) {
            client.receiver(source(address), 1);
            client.settle(client.receive(), new Rejected());
        }

        client.receiver(source("DLQ.q"), 5);
        assertEquals("kept", client.receive().body());
        assertEquals(List.of(0L, 0L), List.of(client.transfersSoFar(), broker.depthOf("q")));
    }

    @Test
    void whatALostConnectionHeldIsFlaggedButNeverDeadLetteredForIt() throws Exception {
        broker.channel().queueDeclare("q", true, false, false, Map.of("x-delivery-limit", 1));
        client.publish(client.sender("q"), "m");
        List<Long> counts = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            try (RawAmqp10Client doomed = broker.session10()) {
                doomed.receiver(source("q"), 1);
                counts.add(doomed.receive().deliveryCount());
            }
        }

        assertEquals(List.of(0L, 1L, 1L, 1L), counts);
    }

    @Test
    void whatQpidJmsLeavesIsUnmarkedOnlyIfItsSessionEndsWithoutAnError() throws Exception {
        client.publish(client.sender("q"), "m");
        Open qpid = RawAmqp10Client.plainOpen().setProperties(Map.of(Symbol.valueOf("product"), "QpidJMS"));
        List<Long> counts = new ArrayList<>();

        for (End end : List.of(new End(), new End().setError(new ErrorCondition("x:broken", "")), new End())) {
            RawAmqp10Client reader = broker.socket10().start(qpid, 1);
            reader.receiver(source("q"), 1);
            counts.add(reader.receive().deliveryCount());
            reader.send(end);
            reader.expect(End.class);
        }

        assertEquals(List.of(0L, 0L, 1L), counts);
    }

    @Test
    void aBrowserThatSettlesSecondIsAnsweredAndTakesNothing() throws Exception {
        client.publish(client.sender("q"), "m");
        client.receiver(
                client.link(Role.RECEIVER)
                        .setSource(source("q").setDistributionMode(Symbol.valueOf("copy")))
                        .setSenderSettleMode(SenderSettleMode.UNSETTLED)
                        .setReceiverSettleMode(ReceiverSettleMode.SECOND),
                1);

        client.send(client.disposition(client.receive(), Accepted.getInstance()));

        assertEquals(
                List.of(true),
                client.sync().stream()
                        .map(sent -> ((Disposition) sent).getSettled())
                        .toList());
        assertEquals(1, broker.depthOf("q"));
    }

    @Test
    void messagesMayBeSentAndReceivedSettled() throws Exception {
        client.write(frame(client.transfer(client.sender("q")).setSettled(true), text("once")));
        assertFalse(client.sync().stream().anyMatch(Disposition.class::isInstance));

        long receiver = client.receiver(
                client.link(Role.RECEIVER).setSource(source("q")).setSenderSettleMode(SenderSettleMode.SETTLED), 1);
        assertTrue(client.receive().transfer().getSettled());
        client.detach(receiver, true);
        assertEquals(0, broker.depthOf("q"));
    }

    @Test
    void aSenderThatSettlesFirstIsGivenTheOutcomeUnsettled() throws Exception {
        Attach link = client.attach(client.link(Role.SENDER)
                .setTarget(new Target().setAddress("q"))
                .setReceiverSettleMode(ReceiverSettleMode.SECOND));
        client.write(frame(client.transfer(link.getHandle()), text("m")));

        Disposition outcome = client.expect(Disposition.class);
        assertEquals(
                List.of(ReceiverSettleMode.SECOND, false, Accepted.getInstance()),
                List.of(link.getReceiverSettleMode(), outcome.getSettled(), outcome.getState()));
    }

    @Test
    void aFullQueueRejects() throws Exception {
        broker.channel()
                .queueDeclare("q", true, false, false, Map.of("x-max-length", 1, "x-overflow", "reject-publish"));
        long sender = client.sender("q");
        client.publish(sender, "fits");

        Rejected rejected = (Rejected) client.publish(client.transfer(sender), text("does not"));

        assertThat(rejected.getError().getDescription(), containsString("is full"));
    }

    @Test
    void aLinkThatSitsOnADeliveryPastTheConsumerTimeoutIsEnded() throws Exception {
        broker.channel().queueDeclare("q", true, false, false, Map.of("x-consumer-timeout", 40));
        client.publish(client.sender("q"), "m");
        client.receiver(source("/queues/q"), 1);
        client.receive();

        assertThat(client.expect(Detach.class).getError().getDescription(), containsString("consumer-timeout"));
        assertEquals(1, broker.depthOf("q"));
    }
}
