package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.index.Postings;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.internal.mapping.JmsFields;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps only the latest waiting message for each value of one header. It reads the lanes as a browser would, ahead of
 * every consumer, so a restart or a new setting needs nothing but that read.
 */
final class LastValues {
    private static final int SLICE = 2048;
    private static final int KEY_BYTES = 160;

    /** How far a pass got. Nothing may be delivered until one is done. */
    enum Progress {
        DONE,
        LOADING,
        SLICE_SPENT
    }

    private final String header;
    private final Queue queue;
    private final Backlog backlog;
    private final MemoryBudget memory;
    private final Map<Lane, Cursor> cursors = new HashMap<>();
    private final Map<String, Long> idByKey = new HashMap<>();
    private final Map<Long, String> keyById = new HashMap<>();

    LastValues(String header, Queue queue, Backlog backlog, MemoryBudget memory) {
        this.header = header;
        this.queue = queue;
        this.backlog = backlog;
        this.memory = memory;
    }

    String header() {
        return header;
    }

    /** Looks at a slice of the entries that it has not seen, and ends those that have been superseded. */
    Progress catchUp() {
        int left = SLICE;
        for (Lane lane : backlog.lanes()) {
            Cursor cursor = cursorIn(lane);
            for (long id = cursor.next(queue::wake); id != Postings.END; id = cursor.next(queue::wake)) {
                if (--left < 0) {
                    return Progress.SLICE_SPENT;
                }
                Entry entry = lane.find(id);
                if (entry == null) {
                    cursor.passMissing(id);
                } else if (entry.message == null) {
                    if (entry.isCold()) {
                        cursor.load(entry, queue.dispatcher()::rouse);
                    }
                    return Progress.LOADING;
                } else {
                    cursor.pass(entry);
                    learn(entry);
                }
            }
        }
        return Progress.DONE;
    }

    /** An entry went in behind others. */
    void revisit(Entry entry) {
        cursorIn(backlog.lane(entry.priority)).revisit(entry, 1);
    }

    /** The entry is no longer waiting. */
    void forget(long id) {
        String key = keyById.remove(id);
        if (key != null) {
            idByKey.remove(key);
            memory.keepKeys(-bytesOf(key));
        }
    }

    void clear() {
        keyById.values().forEach(key -> memory.keepKeys(-bytesOf(key)));
        keyById.clear();
        idByKey.clear();
    }

    private void learn(Entry entry) {
        Object value = JmsFields.get(entry.message().content().properties(), header);
        if (value == null) {
            return;
        }
        String key = value.toString();
        Long rival = idByKey.get(key);
        if (rival != null && rival != entry.id) {
            queue.settleWaiting(Math.min(rival, entry.id));
        }
        // With no room for its key, a message stays as one without a key does.
        if (memory.canKeepKeys(bytesOf(key)) && idByKey.putIfAbsent(key, entry.id) == null) {
            keyById.put(entry.id, key);
            memory.keepKeys(bytesOf(key));
        }
    }

    private Cursor cursorIn(Lane lane) {
        return cursors.computeIfAbsent(lane, fresh -> new Cursor(fresh, null));
    }

    private static long bytesOf(String key) {
        return KEY_BYTES + 2L * key.length();
    }
}
