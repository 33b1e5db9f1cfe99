package io.turnout.broker;

import static io.turnout.broker.RawAmqp10Client.encode;
import static io.turnout.broker.RawAmqp10Client.frame;
import static io.turnout.broker.RawAmqp10Client.plainOpen;
import static io.turnout.broker.RawAmqp10Client.source;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.turnout.broker.RawAmqp10Client.Received;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.transactions.Coordinator;
import org.apache.qpid.protonj2.types.transactions.Declare;
import org.apache.qpid.protonj2.types.transactions.Declared;
import org.apache.qpid.protonj2.types.transactions.Discharge;
import org.apache.qpid.protonj2.types.transactions.TransactionalState;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.Close;
import org.apache.qpid.protonj2.types.transport.Disposition;
import org.apache.qpid.protonj2.types.transport.Transfer;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What one AMQP 1.0 client can take of the broker's stack and memory, and that it is let go on afterwards. */
class Amqp10BoundsTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    static Stream<Named<byte[]>> endlessConstructors() {
        HexFormat hex = HexFormat.of();
        return Stream.of(
                Named.of("descriptors of descriptors", new byte[120_000]),
                Named.of("values of values", hex.parseHex("005377".repeat(40_000))),
                Named.of("an array of values of values", hex.parseHex("f00001d4c400000001" + "005377".repeat(40_000))));
    }

    @ParameterizedTest
    @MethodSource("endlessConstructors")
    void aConstructorWithoutEndIsRefusedInAFrameAndByTheCoordinator(byte[] value) throws Exception {
        RawAmqp10Client client = broker.session10();
        Rejected rejected = (Rejected) client.publish(client.transfer(client.sender(new Coordinator())), value);

        client.write(ByteBuffer.allocate(8 + value.length)
                .putInt(8 + value.length)
                .putInt(0x0200_0000)
                .put(value)
                .array());

        assertEquals(AmqpError.DECODE_ERROR, rejected.getError().getCondition());
        assertEquals(
                AmqpError.DECODE_ERROR, client.expect(Close.class).getError().getCondition());
    }

    @Test
    void aLinkIsChargedForALargeSourceUntilItEnds() throws Exception {
        Map<Symbol, Object> idleFilters = new HashMap<>();
        for (int i = 0; i < 10_000; i++) {
            idleFilters.put(Symbol.valueOf("key-" + i), null);
        }
        RawAmqp10Client client = broker.session10();
        client.detach(client.sender("q"), true);
        long before = objectBytes();

        long link = client.receiver(source("q").setFilter(idleFilters), 0);
        assertThat(objectBytes() - before, greaterThan(100_000L));

        client.detach(link, true);
        assertEquals(before, objectBytes());
    }

    @Test
    void anUnfinishedMessageCannotParkMemoryInItsTransactionId() throws Exception {
        RawAmqp10Client client = broker.session10();

        client.send(client.transfer(client.sender("q"))
                .setMore(true)
                .setState(new TransactionalState().setTxnId(new Binary(new byte[33]))));
        client.send(new Close());

        assertEquals(
                AmqpError.INVALID_FIELD, client.expect(Close.class).getError().getCondition());
    }

    @Test
    void aReceiverThatKeepsItsWindowShutOnLargeMessagesIsCutOffWhenOthersNeedTheMemory() throws Exception {
        broker.configure(settings -> settings.memoryBytes(3 << 20).handshakeTimeout(Duration.ofMillis(500)));
        RawAmqp10Client client = broker.session10();
        for (String queue : List.of("a", "b", "c")) {
            broker.channel().queueDeclare(queue, true, false, false, null);
            broker.channel().basicPublish("", queue, null, new byte[600_000]);
        }
        for (String queue : List.of("a", "b")) {
            RawAmqp10Client idler = broker.socket10().start(plainOpen(), 1);
            idler.receiver(source(queue), 1);
            idler.expect(Transfer.class);
        }

        client.receiver(source("c"), 1);

        List<Object> sections = client.receive().sections();
        assertEquals(600_000, ((Data) sections.get(sections.size() - 1)).getDataLength());
    }

    @Test
    void aReceiverHeldBackForWhatItsSessionHoldsGoesOnWhenACommitOrADetachFreesThat() throws Exception {
        RawAmqp10Client client = broker.session10();
        client.publish(client.sender("q"), "1", "2");
        client.publish(client.sender("other"), "3");
        long coordinator = client.sender(new Coordinator());
        Binary transaction = ((Declared)
                        client.publish(client.transfer(coordinator), encode(new AmqpValue<>(new Declare()))))
                .getTxnId();
        broker.onCore((core, accounts) -> core.kernel().memory().charge(1L << 40));
        long first = client.receiver(source("q"), 2);
        Received only = client.receive();
        client.send(client.disposition(
                only, new TransactionalState().setTxnId(transaction).setOutcome(Accepted.getInstance())));
        assertEquals(0, client.transfersSoFar());

        client.write(
                frame(client.transfer(coordinator), encode(new AmqpValue<>(new Discharge().setTxnId(transaction)))));
        client.expect(Disposition.class);
        client.expect(Disposition.class);
        assertEquals("2", client.receive().body());

        client.receiver(source("other"), 1);
        client.detach(first, true);
        assertEquals("3", client.receive().body());
    }

    private long objectBytes() throws IOException {
        return broker.ask(
                (core, accounts) -> core.realm("/").host().quotas().objects().usedBytes());
    }
}
