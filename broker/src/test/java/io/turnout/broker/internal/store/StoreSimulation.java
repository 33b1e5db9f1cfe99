package io.turnout.broker.internal.store;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.store.disk.SimulatedDisk;
import java.io.IOException;
import java.io.SyncFailedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;

/**
 * Runs one store through many lives from a seed. Each life ends in a crash, a failed sync, a full disk or a clean close,
 * and the next must recover the model as of some append at or after the last one committed.
 */
final class StoreSimulation {
    static final String LOSS = "the store lost what it had committed, or recovered what was never appended";

    private static final int BATCH_BYTES = 2048;
    private static final StoreSettings SETTINGS = new StoreSettings(16 << 10, 16 << 10);

    final SimulatedDisk disk;

    private final Random random;
    private final RandomRecords records;
    private final Deque<List<LogRecord>> uncommitted = new ArrayDeque<>();
    private PlainModel committed = new PlainModel();
    private PlainModel appended = new PlainModel();
    private SteppedStore store;

    StoreSimulation(long seed) {
        random = new Random(seed);
        disk = new SimulatedDisk(random);
        records = new RandomRecords(random, BATCH_BYTES);
    }

    void run(int lives) throws IOException {
        for (int life = 0; life < lives; life++) {
            recover();
            live();
            disk.crash();
        }
        recover();
        drainAndRest();
    }

    private void recover() throws IOException {
        store = null;
        while (store == null) {
            disk.planFaultInRecovery();
            try {
                store = new SteppedStore(disk, BATCH_BYTES, SETTINGS);
            } catch (SimulatedDisk.Halted | SyncFailedException e) {
                disk.crash();
            }
        }
        disk.heal();
        while (!committed.expectedRecovery().value().equals(store.recovered.value())) {
            assertThat(LOSS, uncommitted, not(empty()));
            uncommitted.remove().forEach(committed::apply);
        }
        uncommitted.clear();
        committed.restart();
        appended = committed.copy();
        records.restart();
        Map<Long, Message> all = appended.messages();
        assertThat(values(store.read(toArray(all.keySet()))), is(values(all.values())));
    }

    private void live() throws IOException {
        disk.planFault(300);
        for (int steps = random.nextInt(1200); steps > 0 && store.failure == null; steps--) {
            act();
        }
        try {
            if (store.failure != null) {
                throw store.failure;
            }
            if (random.nextInt(4) == 0) {
                store.journal.close();
                advanceTo(store.journal.position());
            }
        } catch (Throwable failure) {
            if (!SimulatedDisk.isPlanted(failure)) {
                throw new AssertionError("the store failed by itself", failure);
            }
        }
    }

    private void act() {
        int choice = random.nextInt(100);
        if (choice < 45) {
            append(random.nextInt(8) == 0 ? random.nextInt(12) : 1);
        } else if (choice < 60) {
            store.journal.flush(random.nextBoolean() ? store.journal.position() : store.committed);
        } else if (choice < 78) {
            store.journal.step(store.nowMillis);
            advanceTo(store.committed);
        } else if (choice < 88) {
            SteppedStore.runOne(store.maintainer);
        } else if (choice < 92) {
            SteppedStore.runOne(store.reader);
        } else if (choice < 94) {
            read();
        } else {
            store.nowMillis += random.nextInt(random.nextInt(8) == 0 ? 8000 : 800);
        }
    }

    private void append(int count) {
        List<LogRecord> group = new ArrayList<>();
        while (group.size() < count) {
            LogRecord record = records.next(appended);
            appended.apply(record);
            group.add(record);
        }
        store.journal.append(group);
        uncommitted.add(group);
    }

    private void advanceTo(long position) {
        while (uncommitted.size() > store.journal.position() - position) {
            uncommitted.remove().forEach(committed::apply);
        }
    }

    private void read() {
        Map<Long, Message> asked = appended.messages();
        List<Long> ids = new ArrayList<>(asked.keySet());
        ids.add(Samples.FIRST_ID);
        Collections.shuffle(ids, random);
        store.journal.read(toArray(ids), answer -> {
            Set<Long> due = new HashSet<>(appended.messages().keySet());
            answer.forEach(message -> due.add(message.id()));
            List<Message> expected = ids.stream()
                    .filter(due::contains)
                    .map(asked::get)
                    .filter(Objects::nonNull)
                    .toList();
            assertThat(values(answer), is(values(expected)));
        });
    }

    /** With all but the oldest message gone, the space must come back and the disk must then be left alone. */
    private void drainAndRest() {
        appended.branches.keySet().forEach(branch -> store.commit(new LogRecord.Resolve(branch, false)));
        appended.queues.forEach((queue, entries) -> store.commit(new LogRecord.Settle(
                queue,
                entries.keySet().stream()
                        .skip(queue == 1 ? 1 : 0)
                        .mapToLong(Long::longValue)
                        .toArray())));
        store.runFor(30_000);
        assertThat(store.failure, nullValue());
        assertThat(disk.usedBytes(), lessThan(2 * SETTINGS.segmentBytes()));
        long changes = disk.changes();
        store.runFor(30_000);
        assertThat(disk.changes(), is(changes));
    }

    private static long[] toArray(Collection<Long> ids) {
        return ids.stream().mapToLong(Long::longValue).toArray();
    }

    private static List<List<Object>> values(Collection<Message> messages) {
        return messages.stream().map(Samples::value).toList();
    }
}
