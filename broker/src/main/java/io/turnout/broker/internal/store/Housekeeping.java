package io.turnout.broker.internal.store;

import io.turnout.broker.internal.store.log.LogAppender;
import java.io.IOException;
import java.time.InstantSource;

/** Decides when the writer looks at free space, spare segments, compaction and checkpoints. */
final class Housekeeping {
    private static final long REVIEW_MILLIS = 1000;
    private static final long QUIET_MILLIS = 5000;

    private final LogAppender log;
    private final long reviewBytes;
    private final DiskAlarm alarm;
    private final SegmentPreparer preparer;
    private final SegmentCompactor compactor;
    private final Pins pins;
    private final Checkpointer checkpointer;
    private boolean started;
    private long reviewAtMillis;
    private long reviewAtBytes;
    private long quietAtMillis;

    Housekeeping(
            Store store,
            StoreSettings settings,
            Workers workers,
            LogWriter writer,
            DiskAlarm alarm,
            InstantSource wallClock) {
        this.log = store.log();
        this.reviewBytes = settings.segmentBytes() / 8;
        this.alarm = alarm;
        this.preparer = new SegmentPreparer(store, settings, workers, alarm);
        this.compactor = new SegmentCompactor(store, settings, workers, writer);
        this.pins = new Pins(preparer);
        this.checkpointer = new Checkpointer(store, settings, workers, writer, pins, wallClock);
    }

    Pins pins() {
        return pins;
    }

    /** Returns when to call again if nothing else happens. */
    long step(long nowMillis, boolean coreAppended) throws IOException {
        if (!started) {
            started = true;
            alarm.check();
            checkpointer.postpone(nowMillis);
            reviewAtMillis = nowMillis + REVIEW_MILLIS;
            quietAtMillis = nowMillis;
        }
        if (coreAppended) {
            quietAtMillis = nowMillis + QUIET_MILLIS;
        }
        boolean timeHasCome = nowMillis >= reviewAtMillis;
        if (timeHasCome || log.appendedBytes() >= reviewAtBytes) {
            reviewAtBytes = log.appendedBytes() + reviewBytes;
            alarm.check();
            checkpointer.review(nowMillis, alarm);
        }
        if (timeHasCome) {
            reviewAtMillis = nowMillis + REVIEW_MILLIS;
            // Only a checkpoint frees what compaction has emptied, so the last of the room must be left for one.
            if (!alarm.isRaised() || checkpointer.deadSegments().isEmpty()) {
                compactor.review(alarm);
            }
        }
        preparer.step(nowMillis, nowMillis >= quietAtMillis);
        return reviewAtMillis;
    }
}
