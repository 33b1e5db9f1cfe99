package io.turnout.broker.internal.core.queue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The waiting entries of one priority, in ID order. An entry that comes back takes its old place. */
final class Lane {
    /** A shorter lane is scanned. */
    private static final int MIN_INDEXED_ENTRIES = 32;

    /** Every index adds to the cost of every arrival. */
    private static final int MAX_INDEXES = 8;

    private static final int ENTRIES_PER_GAP = 16;
    private static final int MAX_GAPS = 16_384;

    private static final LaneIndex[] NO_INDEXES = {};

    private final Bodies bodies;
    private final int priority;
    private final List<Page> pages = new ArrayList<>(1);

    /** Replaced and never changed, so that an index may drop out while it is walked. */
    private LaneIndex[] indexes = NO_INDEXES;

    private int size;
    private long highestId;

    // When the head expires, remembered so that a head which has left memory is not read back just to ask again.
    long knownHeadId;
    long knownHeadDeadline;

    // Since when the head has been ready, remembered for the same reason.
    boolean headHasChanged;
    long headReadyMillis;

    Lane(Bodies bodies, int priority) {
        this.bodies = bodies;
        this.priority = priority;
    }

    int priority() {
        return priority;
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** How many gaps are worth remembering. The deeper the lane, the more it costs to scan it again instead. */
    int gapAllowance() {
        return Math.min(size / ENTRIES_PER_GAP, MAX_GAPS);
    }

    /** Adds the entry, and says whether it went in behind one that was added earlier. */
    boolean add(Entry entry) {
        boolean behind = entry.id <= highestId;
        if (size++ == 0) {
            headReadyMillis = 0;
        }
        headHasChanged |= behind || size == 1;
        highestId = Math.max(highestId, entry.id);
        insert(entry, behind ? pageAfter(entry.id - 1) : pages.size());
        for (LaneIndex index : indexes) {
            index.added(entry);
        }
        return behind;
    }

    void remove(Entry entry) {
        size--;
        headHasChanged = true;
        int index = pageAfter(entry.id - 1);
        Page page = pages.get(index);
        page.remove(entry);
        // The only page stays, or a queue that its consumers keep empty would make one for each message.
        if (page.isEmpty() && pages.size() > 1) {
            pages.remove(index).dissolve();
        }
        for (LaneIndex each : indexes) {
            each.removed(entry);
        }
    }

    @Nullable
    Entry find(long id) {
        int index = pageAfter(id - 1);
        Entry entry = index < pages.size() ? pages.get(index).after(id - 1) : null;
        return entry != null && entry.id == id ? entry : null;
    }

    /** The first entry with a higher ID. It is valid until the end of the turn, when its page may be packed. */
    @Nullable
    Entry after(long id) {
        for (int index = pageAfter(id); index < pages.size(); index++) {
            Entry entry = pages.get(index).after(id);
            if (entry != null) {
                return entry;
            }
        }
        return null;
    }

    /** A batch of up to so many entries: this one and those behind it. */
    ReadBatch batchFrom(Entry first, int entries) {
        ReadBatch batch = new ReadBatch(bodies, entries);
        for (int index = pageAfter(first.id - 1); index < pages.size() && batch.hasRoom(); index++) {
            pages.get(index).fill(batch, first.id);
        }
        return batch;
    }

    ReadBatch emptyBatch(int entries) {
        return new ReadBatch(bodies, entries);
    }

    @Nullable
    LaneIndex indexOn(String field) {
        for (LaneIndex index : indexes) {
            if (index.field().equals(field)) {
                return index;
            }
        }
        return null;
    }

    /** Starts an index on the field, if that is worthwhile and there is none. */
    void wantIndexOn(String field) {
        if (size >= MIN_INDEXED_ENTRIES && indexes.length < MAX_INDEXES && indexOn(field) == null) {
            indexes = Arrays.copyOf(indexes, indexes.length + 1);
            indexes[indexes.length - 1] = new LaneIndex(this, field, bodies.kernel());
        }
    }

    void forget(LaneIndex dropped) {
        indexes = Arrays.stream(indexes).filter(index -> index != dropped).toArray(LaneIndex[]::new);
    }

    List<Page> takePages() {
        for (LaneIndex index : indexes) {
            index.drop();
        }
        List<Page> taken = List.copyOf(pages);
        pages.clear();
        size = 0;
        return taken;
    }

    private void insert(Entry entry, int index) {
        if (index == pages.size()) {
            tail().add(entry);
            return;
        }
        Page page = pages.get(index);
        page.add(entry);
        if (page.isOverfull()) {
            Page front = page.splitOffFront();
            pages.add(index, front);
            front.packIfCold();
        }
    }

    private Page tail() {
        if (!pages.isEmpty()) {
            Page last = pages.get(pages.size() - 1);
            if (!last.isClosed()) {
                return last;
            }
            last.packIfCold();
            // A queue that fills slowly has each page packed while it is nearly empty.
            if (pages.size() > 1 && pages.get(pages.size() - 2).absorb(last)) {
                pages.remove(pages.size() - 1);
            }
        }
        Page fresh = new Page(bodies, priority);
        pages.add(fresh);
        return fresh;
    }

    /** The index of the first page that may hold an ID above this one. */
    private int pageAfter(long id) {
        int low = 0;
        int high = pages.isEmpty() || pages.get(0).lastId() > id ? 0 : pages.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (pages.get(middle).lastId() > id) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
