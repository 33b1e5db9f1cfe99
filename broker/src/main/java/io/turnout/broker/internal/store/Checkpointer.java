package io.turnout.broker.internal.store;

import io.turnout.broker.internal.store.log.CheckedFile;
import io.turnout.broker.internal.store.state.Checkpoint;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Map;
import java.util.TreeMap;

/** Takes a checkpoint when the tail has grown long or segments have died, and then retires those segments. */
final class Checkpointer {
    /** A checkpoint is worth its cost once it saves replaying, or frees, this many times its size. */
    private static final int PAYOFF = 8;

    private static final int TAIL_SEGMENTS = 4;
    private static final long PATIENCE_MILLIS = 5000;

    private final Store store;
    private final StoreSettings settings;
    private final Workers workers;
    private final LogWriter writer;
    private final Pins pins;
    private final InstantSource wallClock;
    private long checkpointBytes;
    private long coveredBytes;
    private long patientUntilMillis;
    private boolean failed;
    private boolean busy;

    Checkpointer(
            Store store,
            StoreSettings settings,
            Workers workers,
            LogWriter writer,
            Pins pins,
            InstantSource wallClock) {
        this.pins = pins;
        this.store = store;
        this.settings = settings;
        this.workers = workers;
        this.writer = writer;
        this.wallClock = wallClock;
    }

    void postpone(long nowMillis) {
        patientUntilMillis = nowMillis + PATIENCE_MILLIS;
    }

    void review(long nowMillis, DiskAlarm alarm) throws IOException {
        boolean patient = nowMillis < patientUntilMillis;
        if (busy || (failed && patient)) {
            return;
        }
        Map<Long, Long> dead = deadSegments();
        long deadBytes = dead.values().stream().mapToLong(Long::longValue).sum();
        long tailBytes = store.log().appendedBytes() - coveredBytes;
        long worthwhile = Math.max(settings.segmentBytes(), PAYOFF * checkpointBytes);
        if (tailBytes >= Math.max(worthwhile, TAIL_SEGMENTS * settings.segmentBytes())
                || deadBytes >= worthwhile
                || (!dead.isEmpty() && (!patient || alarm.isRaised()))) {
            postpone(nowMillis);
            take(dead);
        }
    }

    /** The size of each segment that only waits for a checkpoint, by number. */
    Map<Long, Long> deadSegments() {
        Map<Long, Long> dead = new TreeMap<>(store.log().closedSegments());
        dead.keySet().removeIf(store.state().messages().liveSegments()::contains);
        return dead;
    }

    private void take(Map<Long, Long> dead) throws IOException {
        writer.sync();
        store.state().dropMarksExpiredAt(wallClock.millis());
        Checkpoint checkpoint = new Checkpoint(store.identity(), store.log().end(), store.state());
        long covered = store.log().appendedBytes();
        busy = true;
        workers.attempt(
                store.disk(),
                CheckedFile.DRAFT,
                () -> {
                    long bytes = checkpoint.write(store.disk());
                    workers.onWriter(() -> written(bytes, covered, dead));
                },
                () -> {
                    busy = false;
                    failed = true;
                });
    }

    private void written(long bytes, long covered, Map<Long, Long> dead) {
        busy = false;
        failed = false;
        checkpointBytes = bytes;
        coveredBytes = covered;
        dead.keySet().forEach(store.log()::forget);
        // Going by way of the reader lets the reads that were given places in these segments finish first.
        workers.read(() -> workers.onWriter(() -> dead.forEach(pins::retire)));
    }
}
