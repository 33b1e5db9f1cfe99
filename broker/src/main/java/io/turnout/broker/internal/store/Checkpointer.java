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
    private final SegmentPreparer preparer;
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
            SegmentPreparer preparer,
            InstantSource wallClock) {
        this.preparer = preparer;
        this.store = store;
        this.settings = settings;
        this.workers = workers;
        this.writer = writer;
        this.wallClock = wallClock;
    }

    void postpone(long nowMillis) {
        patientUntilMillis = nowMillis + PATIENCE_MILLIS;
    }

    void review(long nowMillis) throws IOException {
        boolean patient = nowMillis < patientUntilMillis;
        if (busy || (failed && patient)) {
            return;
        }
        Map<Long, Long> dead = new TreeMap<>();
        long deadBytes = 0;
        for (Map.Entry<Long, Long> segment : store.log().closedSegments().entrySet()) {
            if (store.state().messages().liveBytes(segment.getKey()) == 0) {
                dead.put(segment.getKey(), segment.getValue());
                deadBytes += segment.getValue();
            }
        }
        long tailBytes = store.log().appendedBytes() - coveredBytes;
        long worthwhile = Math.max(settings.segmentBytes(), PAYOFF * checkpointBytes);
        if (tailBytes >= Math.max(worthwhile, TAIL_SEGMENTS * settings.segmentBytes())
                || deadBytes >= worthwhile
                || (!dead.isEmpty() && !patient)) {
            postpone(nowMillis);
            take(dead);
        }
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
        workers.read(() -> workers.onWriter(() -> dead.forEach(preparer::retire)));
    }
}
