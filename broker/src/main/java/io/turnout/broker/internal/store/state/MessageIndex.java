package io.turnout.broker.internal.store.state;

import io.turnout.broker.internal.store.record.StoredMessage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds each live message by ID, counts what refers to it, and knows the live bytes of each segment. */
public final class MessageIndex {
    private static final int MAX_OPEN_PAGES = 32;

    /** A page holds the IDs from its key up to the next page's. */
    private final NavigableMap<Long, IndexPage> pages = new TreeMap<>();

    private final Deque<IndexPage> openPages = new ArrayDeque<>();
    private final Map<Long, Usage> usage = new HashMap<>();
    private @Nullable IndexPage recent;

    public @Nullable StoredMessage find(long id) {
        IndexPage page = pageOf(id);
        int row = page == null ? -1 : page.search(id);
        return page != null && row >= 0 && page.isLive(row) ? page.message(row) : null;
    }

    public long liveBytes(long segment) {
        Usage used = usage.get(segment);
        return used == null ? 0 : used.bytes;
    }

    /** The segments that hold a live message. */
    public Set<Long> liveSegments() {
        return Collections.unmodifiableSet(usage.keySet());
    }

    /** A segment's live messages with IDs above the given one, in ID order, until they come to the given size. */
    public List<StoredMessage> residents(long segment, long afterId, int enoughBytes) {
        List<StoredMessage> found = new ArrayList<>();
        Usage used = usage.get(segment);
        if (used == null || afterId >= used.highestId) {
            return found;
        }
        long fromId = Math.max(afterId + 1, used.lowestId);
        long fromKey = Objects.requireNonNullElse(pages.floorKey(fromId), fromId);
        long bytes = 0;
        for (IndexPage page : pages.subMap(fromKey, true, used.highestId, true).values()) {
            for (int row = 0; row < page.count() && bytes < enoughBytes; row++) {
                if (page.get(row, IndexPage.SEGMENT) == segment
                        && page.isLive(row)
                        && page.get(row, IndexPage.ID) >= fromId) {
                    StoredMessage message = page.message(row);
                    found.add(message);
                    bytes += message.recordBytes();
                }
            }
            if (bytes >= enoughBytes) {
                break;
            }
        }
        return found;
    }

    /** Records where a message is, in place of anywhere that it was, and adds to its references. */
    void put(StoredMessage message, int moreReferences) {
        IndexPage page = pageToChange(message.id());
        int row = page.search(message.id());
        if (row < 0) {
            page.insert(-row - 1, message, moreReferences);
        } else {
            if (page.isLive(row)) {
                leave(page, row);
            }
            page.set(row, message, page.get(row, IndexPage.REFERENCES) + moreReferences);
        }
        arrive(message);
    }

    /** Takes one reference from a live message. */
    void release(long id) {
        IndexPage page = Objects.requireNonNull(pageOf(id));
        int row = page.search(id);
        if (page.release(row)) {
            leave(page, row);
            if (!page.isOpen() && page.live() <= page.count() / 4) {
                shrink(Objects.requireNonNull(pages.floorKey(id)), page);
            }
        }
    }

    /** Every page in its sealed form, which later changes do not touch. */
    List<long[]> share() {
        while (!openPages.isEmpty()) {
            sealOldest();
        }
        return pages.values().stream().map(IndexPage::share).toList();
    }

    /** Adds a page from {@link #share}. */
    void restore(long[] sealed) {
        IndexPage page = new IndexPage(sealed);
        pages.put(page.get(0, IndexPage.ID), page);
        for (int row = 0; row < page.count(); row++) {
            if (page.isLive(row)) {
                arrive(page.message(row));
            }
        }
    }

    private @Nullable IndexPage pageOf(long id) {
        if (recent == null || !recent.spans(id)) {
            Map.Entry<Long, IndexPage> floor = pages.floorEntry(id);
            recent = floor == null ? null : floor.getValue();
        }
        return recent;
    }

    /** The page that this ID belongs in, open, and with room unless it has the ID already. */
    private IndexPage pageToChange(long id) {
        IndexPage page = pageOf(id);
        if (page == null) {
            page = pages.isEmpty()
                    ? opened(new IndexPage())
                    : pages.pollFirstEntry().getValue();
            pages.put(id, page);
        }
        if (!page.isOpen()) {
            page.open();
            opened(page);
        }
        if (page.count() < IndexPage.CAPACITY || page.search(id) >= 0) {
            return page;
        }
        if (page.live() <= IndexPage.CAPACITY * 3 / 4) {
            page.open();
            return page;
        }
        // Rising IDs leave full pages behind them. Anywhere else, more may come on either side.
        boolean rising = !page.spans(id) && pages.higherKey(id) == null && id > page.get(0, IndexPage.ID);
        int splitRow = rising ? IndexPage.CAPACITY : IndexPage.CAPACITY / 2;
        long splitId = rising ? id : page.get(splitRow, IndexPage.ID);
        IndexPage upper = new IndexPage();
        upper.take(page, splitRow);
        pages.put(splitId, upper);
        opened(upper);
        return pageToChange(id);
    }

    private IndexPage opened(IndexPage page) {
        if (openPages.size() == MAX_OPEN_PAGES) {
            sealOldest();
        }
        openPages.add(page);
        return page;
    }

    private void sealOldest() {
        IndexPage page = openPages.remove();
        if (page.live() > 0) {
            page.seal();
        } else {
            pages.remove(pages.floorKey(page.get(0, IndexPage.ID)));
            recent = null;
        }
    }

    /** Drops the dead rows of a sealed page, and joins it to the one before if both are small. */
    private void shrink(long key, IndexPage page) {
        recent = null;
        Map.Entry<Long, IndexPage> before = pages.lowerEntry(key);
        if (page.live() == 0) {
            pages.remove(key);
        } else if (before != null
                && !before.getValue().isOpen()
                && before.getValue().live() + page.live() <= IndexPage.CAPACITY / 2) {
            before.getValue().open();
            before.getValue().take(page, 0);
            before.getValue().seal();
            pages.remove(key);
        } else {
            page.open();
            page.seal();
        }
    }

    private void arrive(StoredMessage message) {
        Usage used = usage.computeIfAbsent(message.segment(), segment -> new Usage());
        used.bytes += message.recordBytes();
        used.lowestId = Math.min(used.lowestId, message.id());
        used.highestId = Math.max(used.highestId, message.id());
    }

    private void leave(IndexPage page, int row) {
        Long segment = page.get(row, IndexPage.SEGMENT);
        Usage used = Objects.requireNonNull(usage.get(segment));
        used.bytes -= page.get(row, IndexPage.HEAD_BYTES) + page.get(row, IndexPage.BODY_BYTES);
        if (used.bytes == 0) {
            usage.remove(segment);
        }
    }

    /** A segment's live bytes, and bounds on the IDs among them. */
    private static final class Usage {
        long bytes;
        long lowestId = Long.MAX_VALUE;
        long highestId;
    }
}
