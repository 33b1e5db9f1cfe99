package io.turnout.broker.internal.store;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.store.disk.SimulatedDisk;
import io.turnout.broker.internal.store.log.StoreIdentity;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.UUID;

/** A real journal on a simulated disk, with the test playing each of its threads. */
final class SteppedStore implements Journal.Listener {
    final SteppedJournal journal;
    final Queue<Runnable> reader = new ArrayDeque<>();
    final Queue<Runnable> maintainer = new ArrayDeque<>();
    final RecoveredState recovered = new RecoveredState();
    long nowMillis;
    long committed;
    boolean alarm;
    Throwable failure;

    boolean woken = true;

    SteppedStore(SimulatedDisk disk, int batchBytes, StoreSettings settings) throws IOException {
        journal = SteppedJournal.open(
                disk,
                () -> new StoreIdentity(new UUID(0x5157L << 40, disk.changes()), batchBytes),
                settings,
                new SteppedJournal.Threads(reader::add, maintainer::add, () -> woken = true),
                () -> Instant.ofEpochMilli(nowMillis));
        journal.replay(recovered);
        journal.start(Runnable::run, this);
    }

    void commit(LogRecord record) {
        journal.flush(journal.append(record));
        runFor(0);
    }

    List<Message> read(long... ids) {
        List<Message> answer = new ArrayList<>();
        journal.read(ids, answer::addAll);
        runFor(0);
        return answer;
    }

    /** Runs every task as soon as it is there, and the writer only when it is woken or has asked to be. */
    void runFor(long millis) {
        long end = nowMillis + millis;
        while (true) {
            woken = false;
            long due = journal.step(nowMillis);
            while (runOne(reader) || runOne(maintainer)) {
                woken = true;
            }
            if (!woken && due > end) {
                nowMillis = end;
                return;
            }
            if (!woken) {
                assertThat("the writer must not spin", due, greaterThan(nowMillis));
                nowMillis = due;
            }
        }
    }

    static boolean runOne(Queue<Runnable> worker) {
        Runnable task = worker.poll();
        if (task != null) {
            task.run();
        }
        return task != null;
    }

    @Override
    public void committed(long position) {
        assertThat("commits rise, and end with a failure", failure == null && position > committed, is(true));
        committed = position;
    }

    @Override
    public void written() {}

    @Override
    public void diskAlarm(boolean raised) {
        alarm = raised;
    }

    @Override
    public void failed(Throwable cause) {
        failure = cause;
    }
}
