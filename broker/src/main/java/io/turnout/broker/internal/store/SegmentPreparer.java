package io.turnout.broker.internal.store;

import io.turnout.broker.internal.store.log.Segments;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Keeps one spare segment ready. Segments start small, grow under load, and shrink again when the store is quiet. Under
 * load a dead segment is used again, which saves writing its zeros.
 */
final class SegmentPreparer {
    private static final int GROWTH = 4;
    private static final int MAX_RETIRED = 2;
    private static final long RETRY_MILLIS = 5000;

    private final Store store;
    private final StoreSettings settings;
    private final Workers workers;
    private final DiskAlarm alarm;
    private final long firstOwnSegment;
    private final NavigableMap<Long, Long> retired = new TreeMap<>();
    private long lastBytes;
    private boolean busy;
    private long notBeforeMillis = Long.MIN_VALUE;

    SegmentPreparer(Store store, StoreSettings settings, Workers workers, DiskAlarm alarm) {
        this.store = store;
        this.settings = settings;
        this.workers = workers;
        this.alarm = alarm;
        this.firstOwnSegment = store.log().segment() + 1;
    }

    /** Takes a segment that a checkpoint has superseded and that no one is reading. */
    void retire(long segment, long bytes) {
        // Only of this run's segments is it known that all their batches have sequences below the next.
        if (segment >= firstOwnSegment && bytes / 2 < settings.segmentBytes() && retired.size() < MAX_RETIRED) {
            retired.put(segment, bytes);
        } else {
            delete(segment);
        }
    }

    void step(long nowMillis, boolean quiet) throws IOException {
        long smallest = settings.smallestSegmentBytes();
        if (quiet || alarm.isRaised()) {
            store.log().shrinkTo(smallest);
            lastBytes = 0;
            deleteRetiredBelow(Long.MAX_VALUE);
        }
        if (busy || store.log().hasSpare() || nowMillis < notBeforeMillis) {
            return;
        }
        long grown = Math.min(lastBytes * GROWTH, settings.segmentBytes());
        lastBytes = Math.max(smallest, Math.min(grown, alarm.spareBytes() / 2));
        deleteRetiredBelow(lastBytes);
        Map.Entry<Long, Long> reused = retired.pollFirstEntry();
        long bytes = reused == null ? lastBytes : reused.getValue();
        long segment = store.log().segment() + 1;

        busy = true;
        workers.attempt(
                store.disk(),
                Segments.name(segment),
                () -> {
                    if (reused == null) {
                        Segments.prepare(store.disk(), segment, bytes);
                    } else {
                        Segments.reuse(store.disk(), reused.getKey(), segment);
                    }
                    workers.onWriter(() -> {
                        busy = false;
                        store.log().offerSpare(bytes);
                    });
                },
                () -> {
                    busy = false;
                    notBeforeMillis = nowMillis + RETRY_MILLIS;
                });
    }

    private void deleteRetiredBelow(long bytes) {
        retired.forEach((segment, size) -> {
            if (size < bytes) {
                delete(segment);
            }
        });
        retired.values().removeIf(size -> size < bytes);
    }

    private void delete(long segment) {
        workers.maintain(() -> store.disk().delete(Segments.name(segment)));
    }
}
