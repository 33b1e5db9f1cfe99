package io.turnout.broker.internal.store;

import java.util.HashMap;
import java.util.Map;

/** Keeps dead segments from being deleted or used again while a snapshot has yet to copy them. Writer thread only. */
final class Pins {
    private final SegmentPreparer preparer;
    private final Map<Long, Integer> holders = new HashMap<>();
    private final Map<Long, Long> waitingBytes = new HashMap<>();

    Pins(SegmentPreparer preparer) {
        this.preparer = preparer;
    }

    void pin(long segment) {
        holders.merge(segment, 1, Integer::sum);
    }

    void unpin(long segment) {
        holders.computeIfPresent(segment, (unused, count) -> count == 1 ? null : count - 1);
        Long bytes = waitingBytes.remove(segment);
        if (bytes != null) {
            retire(segment, bytes);
        }
    }

    /** Passes the segment on to the preparer, as soon as it has no pin. */
    void retire(long segment, long bytes) {
        if (holders.containsKey(segment)) {
            waitingBytes.put(segment, bytes);
        } else {
            preparer.retire(segment, bytes);
        }
    }
}
