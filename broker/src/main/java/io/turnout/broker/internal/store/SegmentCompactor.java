package io.turnout.broker.internal.store;

import io.turnout.broker.internal.store.log.BatchBuilder;
import io.turnout.broker.internal.store.record.MessageReader;
import io.turnout.broker.internal.store.record.StoredMessage;
import io.turnout.broker.internal.store.state.MessageIndex;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Copies the survivors of mostly dead segments to the end of the log, a slice at a time, so that those segments die. A
 * segment that consumers are still draining is left to them, unless there is much garbage or little room.
 */
final class SegmentCompactor {
    private static final int TOLERATED_GARBAGE_SEGMENTS = 4;

    private final Store store;
    private final StoreSettings settings;
    private final Workers workers;
    private final LogWriter writer;
    private final MessageIndex messages;
    private final Deque<Long> victims = new ArrayDeque<>();
    private Map<Long, Long> liveAtLastReview = Map.of();
    private long copiedUpToId = Long.MIN_VALUE;

    SegmentCompactor(Store store, StoreSettings settings, Workers workers, LogWriter writer) {
        this.store = store;
        this.settings = settings;
        this.workers = workers;
        this.writer = writer;
        this.messages = store.state().messages();
    }

    void review(DiskAlarm alarm) {
        if (!victims.isEmpty()) {
            return;
        }
        Map<Long, Long> sparse = new TreeMap<>();
        long garbageBytes = 0;
        for (Map.Entry<Long, Long> segment : store.log().closedSegments().entrySet()) {
            long live = messages.liveBytes(segment.getKey());
            if (live > 0 && live < segment.getValue() / 2) {
                sparse.put(segment.getKey(), live);
                garbageBytes += segment.getValue() - live;
            }
        }
        boolean urgent = alarm.isRaised() || garbageBytes / TOLERATED_GARBAGE_SEGMENTS > settings.segmentBytes();
        long roomBytes = alarm.usableBytes() / 2;
        for (Map.Entry<Long, Long> segment : sparse.entrySet()) {
            long live = segment.getValue();
            if ((urgent || liveAtLastReview.getOrDefault(segment.getKey(), 0L) == live) && live < roomBytes) {
                victims.add(segment.getKey());
                roomBytes -= live;
            }
        }
        liveAtLastReview = sparse;
        copyNextSlice();
    }

    private void copyNextSlice() {
        while (!victims.isEmpty()) {
            List<StoredMessage> slice = messages.residents(
                    victims.element(), copiedUpToId, store.identity().batchBytes() / 4);
            if (!slice.isEmpty()) {
                copiedUpToId = slice.get(slice.size() - 1).id();
                workers.maintain(() -> read(slice));
                return;
            }
            victims.remove();
            copiedUpToId = Long.MIN_VALUE;
        }
    }

    private void read(List<StoredMessage> slice) throws IOException {
        Map<Long, byte[]> records = new HashMap<>();
        MessageReader reader = store.reader();
        reader.readRecords(
                slice.stream().filter(stored -> !reader.isSplit(stored)).toList(), (stored, record) -> {
                    byte[] bytes = new byte[record.remaining()];
                    record.get(bytes);
                    records.put(stored.id(), bytes);
                });
        workers.onWriter(() -> append(slice, records));
    }

    private void append(List<StoredMessage> slice, Map<Long, byte[]> records) throws IOException {
        BatchBuilder batches = writer.batches();
        for (StoredMessage stored : slice) {
            if (stored.equals(messages.find(stored.id()))) {
                batches.beginRecord(stored.recordBytes());
                byte[] record = records.get(stored.id());
                if (record != null) {
                    batches.put(record, 0, record.length);
                } else {
                    // A record larger than a batch is streamed, so that compaction never needs its size in memory.
                    store.reader().stream(
                            stored,
                            (same, piece) -> batches.put(piece.array(), piece.arrayOffset(), piece.remaining()));
                }
                batches.endGroup();
            }
        }
        writer.cut();
        copyNextSlice();
    }
}
