package io.turnout.broker.internal.store;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.store.disk.SimulatedDisk;
import io.turnout.broker.internal.store.log.DamagedStoreException;
import io.turnout.broker.internal.store.log.Segments;
import io.turnout.broker.internal.store.log.StoreIdentity;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.WireText;
import java.io.IOException;
import java.io.SyncFailedException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SteppedJournalTest {
    private static final long ID = Samples.FIRST_ID;
    private static final int MIB = 1 << 20;

    private final SimulatedDisk disk = new SimulatedDisk(new Random(1));
    private SteppedStore store;

    @BeforeEach
    void open() throws IOException {
        store = new SteppedStore(disk, StoreIdentity.STANDARD_BATCH_BYTES, new StoreSettings(MIB, MIB));
        store.runFor(0);
    }

    @Test
    void appendsThatArriveTogetherShareOneWriteAndOneSync() {
        fill(ID, 1, 10);
        fill(ID + 1, 1, 10);
        long before = disk.changes();
        for (long id : Samples.ids(ID + 2, 20)) {
            store.journal.flush(store.journal.append(Samples.enqueue(id, 100)));
        }
        assertThat(store.journal.pendingBytes(), greaterThan(2000L));
        store.runFor(0);
        assertThat(disk.changes() - before, is(2L));
        assertThat(store.committed, is(22L));
        assertThat(store.journal.pendingBytes(), is(0L));
    }

    @Test
    void aRecordThatNoOneAwaitsIsSyncedAfterASecond() {
        store.journal.append(Samples.enqueue(ID, 10));
        store.journal.flush(0);
        store.runFor(999);
        assertThat(store.committed, is(0L));
        store.runFor(1);
        assertThat(store.committed, is(1L));
    }

    @Test
    void aRecordThatIsAwaitedLaterIsSyncedThen() {
        store.journal.append(Samples.enqueue(ID, 10));
        store.journal.flush(0);
        store.runFor(0);
        store.journal.flush(1);
        store.runFor(0);
        assertThat(store.committed, is(1L));
    }

    @Test
    void aSettlementWakesAnIdleWriterAndIsFoundByABusyOne() {
        store.commit(Samples.enqueue(ID, 10));
        store.journal.flush(store.journal.append(Samples.enqueue(ID + 1, 10)));
        long dueMillis = store.journal.step(store.nowMillis);
        store.woken = false;
        long before = disk.changes();

        settle(ID);

        assertThat(store.woken, is(false));
        assertThat(dueMillis, is(store.nowMillis + 5));
        store.journal.step(dueMillis);
        assertThat(disk.changes(), greaterThan(before));

        store.nowMillis = dueMillis;
        store.runFor(5);
        settle(ID + 1);

        assertThat(store.woken, is(true));
    }

    @Test
    void aBusyWriterIsStillWokenForASync() {
        store.commit(Samples.enqueue(ID, 10));
        settle(ID);
        store.journal.step(store.nowMillis);
        store.woken = false;

        store.journal.flush(store.journal.position());

        assertThat(store.woken, is(true));
    }

    private void settle(long id) {
        store.journal.append(new LogRecord.Settle(Samples.QUEUE, new long[] {id}));
        store.journal.flush(0);
    }

    @Test
    void aFailedSyncIsNeverRetried() throws IOException {
        disk.failSyncAfter(0);
        store.commit(Samples.enqueue(ID, 10));
        long changes = disk.changes();
        store.commit(Samples.enqueue(ID + 1, 10));
        store.runFor(10_000);
        store.journal.close();
        assertThat(store.failure, instanceOf(SyncFailedException.class));
        assertThat(store.committed, is(0L));
        assertThat(disk.changes(), is(changes));
    }

    @Test
    void aPageOfNeighboursIsOneRead() {
        fill(ID, 256, 1024);
        long before = disk.reads();
        assertThat(store.read(Samples.ids(ID, 256)), hasSize(256));
        assertThat(disk.reads() - before, is(1L));
    }

    @Test
    void aReadStopsShortOnceItHasMegabytesOfHeaders() {
        MessageProperties padded =
                MessageProperties.builder().header("padding", "x".repeat(MIB)).build();
        for (long id : Samples.ids(ID, 6)) {
            Message plain = Samples.message(id, 10);
            Message message = new Message(id, plain.address(), plain.content().with(padded), plain.handling());
            store.commit(new LogRecord.Enqueue(message, new long[] {Samples.QUEUE}));
        }
        assertThat(
                store.read(Samples.ids(ID, 6)).stream().map(Message::id).toList(),
                contains(ID, ID + 1, ID + 2, ID + 3));
    }

    @Test
    void aMessageSpilledByManyQueuesIsWrittenOnce() {
        Message message = Samples.message(ID, 200_000);
        for (long queue = 1; queue <= 10; queue++) {
            store.journal.append(new LogRecord.Spill(queue, message));
            store.journal.append(new LogRecord.Settle(queue - 2, new long[] {ID}));
        }
        assertThat(store.read(ID), hasSize(1));
        assertThat(disk.usedBytes(), lessThan(400_000L));
    }

    @Test
    void oneOldMessageInEachSegmentPinsNothing() throws IOException {
        for (int round = 0; round < 40; round++) {
            fill(ID + round * 250L, 250, 1024);
        }
        long[] kept = LongStream.range(0, 20).map(i -> ID + i * 500).toArray();
        long[] settled = Arrays.stream(Samples.ids(ID, 10_000))
                .filter(id -> (id - ID) % 500 != 0)
                .toArray();
        store.commit(new LogRecord.Settle(Samples.QUEUE, settled));
        assertThat(disk.usedBytes(), greaterThan(10L * MIB));
        store.runFor(20_000);
        assertThat(disk.usedBytes(), lessThan(100_000L));
        disk.cutPower();
        open();
        assertThat(store.recovered.messageIds(), is(kept));
        assertThat(store.read(kept), hasSize(kept.length));
    }

    @Test
    void aSteadyFlowReusesItsSegmentsWithoutBringingOldMessagesBack() throws IOException {
        long changes = 0;
        for (int round = 0; round < 200; round++) {
            changes = round == 100 ? disk.changes() : changes;
            store.journal.append(new LogRecord.Settle(Samples.QUEUE, new long[] {ID + round - 1}));
            fill(ID + round, 1, 100_000);
        }
        // A write and a sync each, and a checkpoint now and then. Fresh segments would add 170 writes of zeros.
        assertThat(disk.changes() - changes, lessThan(400L));
        disk.cutPower();
        open();
        assertThat(store.recovered.messageIds(), is(Samples.ids(ID + 199, 1)));
    }

    @Test
    void aRestartReadsOnlyTheTailOfADeepBacklog() throws IOException {
        for (int round = 0; round < 200; round++) {
            fill(ID + round * 2L, 2, 100_000);
        }
        long before = disk.reads();
        disk.cutPower();
        open();
        assertThat(store.recovered.messageIds(), is(Samples.ids(ID, 400)));
        assertThat(disk.reads() - before, lessThan(30L));
    }

    @Test
    void theAlarmRisesAtTheReserveAndClearsOnceConsumersHaveDrained() {
        disk.leaveFree(4L * MIB);
        int count = 0;
        while (!store.alarm) {
            fill(ID + count++, 1, 20_000);
        }
        store.commit(new LogRecord.Settle(Samples.QUEUE, Samples.ids(ID, count)));
        store.runFor(10_000);
        assertThat(store.failure, nullValue());
        assertThat(store.alarm, is(false));
    }

    @Test
    void compactionLeavesRoomForTheCheckpointThatFreesItsSpace() throws IOException {
        store = new SteppedStore(disk, StoreIdentity.STANDARD_BATCH_BYTES, new StoreSettings(64 << 10, 2L * MIB));
        store.commit(new LogRecord.Define(Samples.QUEUE, "queue", Map.of("name", "x".repeat(300_000))));
        for (int round = 0; round < 400; round++) {
            fill(ID + round * 20L, 20, 1024);
        }
        long[] most =
                Arrays.stream(Samples.ids(ID, 8000)).filter(id -> id % 5 < 3).toArray();
        store.commit(new LogRecord.Settle(Samples.QUEUE, most));
        disk.leaveFree(MIB);

        store.runFor(60_000);

        assertThat(store.failure, nullValue());
        assertThat(disk.usedBytes(), lessThan(6L * MIB));
        assertThat(store.alarm, is(false));
    }

    @Test
    void losingTheNewestSegmentIsDamageAndNotATear() {
        fill(ID, 1, 100_000);
        fill(ID + 1, 1, 100_000);
        disk.delete(Segments.name(2));

        assertThat(
                assertThrows(DamagedStoreException.class, this::open).problem(), is(Segments.name(2) + " is missing"));
    }

    @Test
    void keysThatAreNotUtf8AreReadBackUnchanged() {
        String key = WireText.decode(new byte[] {'k', (byte) 0xFF});
        Address address = new Address("orders", key, List.of(key));
        Message sample = Samples.message(ID, 10);
        Message message = new Message(ID, address, sample.content(), sample.handling());

        store.commit(new LogRecord.Enqueue(message, new long[] {Samples.QUEUE}));

        assertThat(store.read(ID).get(0).address(), is(address));
    }

    @Test
    void aCheckpointForgetsExpiredMarks() throws IOException {
        LogRecord.Mark lasting = new LogRecord.Mark(new UUID(1, 1), 5, 4, 100_000);
        store.commit(new LogRecord.Mark(new UUID(2, 2), 5, 4, 1000));
        store.commit(lasting);
        store.runFor(20_000);
        open();
        assertThat(store.recovered.marks, contains(lasting));
    }

    private void fill(long firstId, int count, int bodyBytes) {
        for (long id : Samples.ids(firstId, count)) {
            store.journal.append(Samples.enqueue(id, bodyBytes));
        }
        store.journal.flush(store.journal.position());
        store.runFor(0);
    }
}
