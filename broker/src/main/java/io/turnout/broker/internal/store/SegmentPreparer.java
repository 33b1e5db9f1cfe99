package io.turnout.broker.internal.store;

import io.turnout.broker.internal.store.log.Segments;
import java.io.IOException;

/** Keeps one spare segment ready. Segments start small, grow under load, and shrink again when the store is quiet. */
final class SegmentPreparer {
    private static final int GROWTH = 4;
    private static final long RETRY_MILLIS = 5000;

    private final Store store;
    private final StoreSettings settings;
    private final Workers workers;
    private final DiskAlarm alarm;
    private long lastBytes;
    private boolean busy;
    private long notBeforeMillis = Long.MIN_VALUE;

    SegmentPreparer(Store store, StoreSettings settings, Workers workers, DiskAlarm alarm) {
        this.store = store;
        this.settings = settings;
        this.workers = workers;
        this.alarm = alarm;
    }

    void step(long nowMillis, boolean quiet) throws IOException {
        long smallest = settings.smallestSegmentBytes();
        if (quiet || alarm.isRaised()) {
            store.log().shrinkTo(smallest);
            lastBytes = 0;
        }
        if (busy || store.log().hasSpare() || nowMillis < notBeforeMillis) {
            return;
        }
        long grown = Math.min(lastBytes * GROWTH, settings.segmentBytes());
        long bytes = Math.max(smallest, Math.min(grown, alarm.spareBytes() / 2));
        long segment = store.log().segment() + 1;
        lastBytes = bytes;
        busy = true;
        workers.attempt(
                store.disk(),
                Segments.name(segment),
                () -> {
                    Segments.prepare(store.disk(), segment, bytes);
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
}
