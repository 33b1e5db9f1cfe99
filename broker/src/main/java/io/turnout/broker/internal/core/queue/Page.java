package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.kernel.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run of a lane's entries in ID order, and the unit in which their messages leave memory and come back. */
final class Page implements MemoryBudget.Evictable {
    private static final int MAX_ENTRIES = 256;
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final int OVERHEAD_BYTES = 96;
    private static final int OPEN_ENTRY_BYTES = 56;

    private final Bodies bodies;
    private final int priority;
    private List<Entry> entries = new ArrayList<>(2);
    private byte @Nullable [] packed;
    private int packedEntries;
    private boolean tracked;
    private long lastId;
    private long bodyBytes;

    /** What its entries have taken since it was unpacked, which it may have been for the sake of only one of them. */
    private long unpackedBytes;

    Page(Bodies bodies, int priority) {
        this.bodies = bodies;
        this.priority = priority;
    }

    /** No entry of this page has a higher ID, and every entry of later pages does. */
    long lastId() {
        return lastId;
    }

    boolean isEmpty() {
        return packed == null && entries.isEmpty();
    }

    /** Whether new entries should start another page. */
    boolean isClosed() {
        return packed != null || entries.size() >= MAX_ENTRIES || bodyBytes >= MAX_BODY_BYTES;
    }

    boolean isPacked() {
        return packed != null;
    }

    boolean isOverfull() {
        return entries.size() > 2 * MAX_ENTRIES || (bodyBytes > 2 * MAX_BODY_BYTES && entries.size() > 1);
    }

    void add(Entry entry) {
        List<Entry> open = open();
        track();
        open.add(entry.id > lastId ? open.size() : indexAfter(entry.id), entry);
        lastId = Math.max(lastId, entry.id);
        bodyBytes += entry.bodyBytes;
    }

    void remove(Entry entry) {
        entries.remove(indexAfter(entry.id - 1));
        bodyBytes -= entry.bodyBytes;
        if (entries.isEmpty()) {
            setUnpackedBytes(0);
        }
    }

    /** The first entry with a higher ID. */
    @Nullable
    Entry after(long id) {
        List<Entry> open = open();
        int index = indexAfter(id);
        return index < open.size() ? open.get(index) : null;
    }

    /** Moves the first half of the entries to a new page. */
    Page splitOffFront() {
        Page front = new Page(bodies, priority);
        List<Entry> moved = entries.subList(0, entries.size() / 2);
        moved.forEach(front::add);
        bodyBytes -= front.bodyBytes;
        moved.clear();
        return front;
    }

    /** Takes over the entries of the next page, if both are packed and they fit. Says whether it did. */
    boolean absorb(Page next) {
        if (packed == null
                || next.packed == null
                || packedEntries + next.packedEntries > MAX_ENTRIES
                || bodyBytes + next.bodyBytes > MAX_BODY_BYTES) {
            return false;
        }
        open().addAll(next.dissolve());
        lastId = next.lastId;
        bodyBytes += next.bodyBytes;
        packIfCold();
        return true;
    }

    /** Adds its entries from this ID on, while the batch has room. */
    void fill(ReadBatch batch, long fromId) {
        List<Entry> open = open();
        for (int index = indexAfter(fromId - 1); index < open.size() && batch.hasRoom(); index++) {
            batch.add(open.get(index));
        }
    }

    /** Gives up every entry. The page is not used again. */
    List<Entry> dissolve() {
        List<Entry> all = open();
        setUnpackedBytes(0);
        bodies.memory().forget(this);
        return all;
    }

    /** Packs a page that has no message in memory, as recovery and the schedule leave them. */
    void packIfCold() {
        if (packed == null && entries.stream().allMatch(entry -> entry.message == null) && evict()) {
            bodies.memory().forget(this);
        }
    }

    /** While a read needs its entries it drops only their messages. An empty page just gets out of the budget's way. */
    @Override
    public boolean evict() {
        entries.forEach(bodies::evict);
        if (entries.stream().anyMatch(entry -> entry.loading)) {
            return false;
        }
        tracked = false;
        if (!entries.isEmpty()) {
            pack();
        }
        return true;
    }

    private void pack() {
        entries.forEach(entry -> bodies.move(entry, Entry.Place.GONE));
        packed = PackedEntries.pack(entries);
        packedEntries = entries.size();
        entries = List.of();
        setUnpackedBytes(0);
        bodies.memory().charge((long) packed.length + OVERHEAD_BYTES);
    }

    private void track() {
        if (!tracked) {
            tracked = true;
            bodies.memory().track(this);
        }
    }

    private List<Entry> open() {
        if (packed != null) {
            bodies.memory().charge(-((long) packed.length + OVERHEAD_BYTES));
            track();
            entries = PackedEntries.unpack(packed, priority);
            packed = null;
            setUnpackedBytes((long) entries.size() * OPEN_ENTRY_BYTES);
        }
        return entries;
    }

    private void setUnpackedBytes(long bytes) {
        bodies.memory().cache(bytes - unpackedBytes);
        unpackedBytes = bytes;
    }

    private int indexAfter(long id) {
        int low = 0;
        int high = entries.isEmpty() || entries.get(0).id > id ? 0 : entries.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (entries.get(middle).id > id) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
