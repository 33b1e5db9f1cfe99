package io.turnout.broker.internal.store.state;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.journal.Recovery;
import io.turnout.broker.internal.store.record.StoredMessage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Some entries of one queue, each with its history. */
final class QueueEntries {
    private static final History CLEAN = new History(0, 0);

    private final Roaring64NavigableMap ids = newIdSet();
    private @Nullable Roaring64NavigableMap redelivered;
    private @Nullable Map<Long, History> histories;
    private long size;

    private static Roaring64NavigableMap newIdSet() {
        return new Roaring64NavigableMap(/* signedLongs= */ false, /* cacheCardinalities= */ false);
    }

    long size() {
        return size;
    }

    boolean contains(long id) {
        return ids.contains(id);
    }

    /** Says whether the entry is new. */
    boolean add(long id) {
        if (ids.contains(id)) {
            return false;
        }
        ids.addLong(id);
        size++;
        return true;
    }

    /** Says whether the entry was there. */
    boolean remove(long id) {
        if (!ids.contains(id)) {
            return false;
        }
        forgetHistory(id);
        ids.removeLong(id);
        size--;
        return true;
    }

    void delivered(long id) {
        if (ids.contains(id)) {
            if (redelivered == null) {
                redelivered = newIdSet();
            }
            redelivered.addLong(id);
        }
    }

    void returned(LogRecord.Returned entry) {
        long id = entry.messageId();
        forgetHistory(id);
        if (entry.redelivered()) {
            delivered(id);
        }
        History history = new History(entry.failures(), entry.notBeforeMillis());
        if (ids.contains(id) && !history.equals(CLEAN)) {
            remember(id, history);
        }
    }

    private void remember(long id, History history) {
        if (histories == null) {
            histories = new HashMap<>();
        }
        histories.put(id, history);
    }

    private void forgetHistory(long id) {
        if (redelivered != null) {
            redelivered.removeLong(id);
        }
        if (histories != null) {
            histories.remove(id);
        }
    }

    /** In ID order. */
    void forEach(LongConsumer action) {
        ids.forEach(action::accept);
    }

    Recovery.Entry describe(StoredMessage message) {
        History history = histories == null ? CLEAN : histories.getOrDefault(message.id(), CLEAN);
        return new Recovery.Entry(
                message.id(),
                message.rank(),
                message.bodyBytes(),
                Math.max(message.deliverAtMillis(), history.notBeforeMillis()),
                history.failures(),
                redelivered != null && redelivered.contains(message.id()));
    }

    void writeTo(DataOutput out) throws IOException {
        ids.serializePortable(out);
        out.writeBoolean(redelivered != null);
        if (redelivered != null) {
            redelivered.serializePortable(out);
        }
        Map<Long, History> all = histories == null ? Map.of() : histories;
        out.writeInt(all.size());
        for (Map.Entry<Long, History> entry : all.entrySet()) {
            out.writeLong(entry.getKey());
            out.writeInt(entry.getValue().failures());
            out.writeLong(entry.getValue().notBeforeMillis());
        }
    }

    static QueueEntries readFrom(DataInput in) throws IOException {
        QueueEntries queue = new QueueEntries();
        queue.ids.deserializePortable(in);
        queue.size = queue.ids.getLongCardinality();
        if (in.readBoolean()) {
            queue.redelivered = newIdSet();
            queue.redelivered.deserializePortable(in);
        }
        for (int left = in.readInt(); left > 0; left--) {
            queue.remember(in.readLong(), new History(in.readInt(), in.readLong()));
        }
        return queue;
    }

    private record History(int failures, long notBeforeMillis) {}
}
