package io.turnout.broker.internal.core.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The waiting entries of one priority, in ID order. An entry that comes back takes its old place. */
final class Lane {
    private static final int READ_AHEAD_PAGES = 4;

    private final Bodies bodies;
    private final int priority;
    private final List<Page> pages = new ArrayList<>(1);
    private int size;
    private long highestId;

    // When the head expires, remembered so that a head which has left memory is not read back just to ask again.
    long knownHeadId;
    long knownHeadDeadline;

    Lane(Bodies bodies, int priority) {
        this.bodies = bodies;
        this.priority = priority;
    }

    int priority() {
        return priority;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Adds the entry, and says whether it went in behind one that was added earlier. */
    boolean add(Entry entry) {
        size++;
        boolean behind = entry.id <= highestId;
        highestId = Math.max(highestId, entry.id);
        int index = behind ? pageAfter(entry.id - 1) : pages.size();
        if (index == pages.size()) {
            tail().add(entry);
            return behind;
        }
        Page page = pages.get(index);
        page.add(entry);
        if (page.isOverfull()) {
            Page front = page.splitOffFront();
            pages.add(index, front);
            front.packIfCold();
        }
        return behind;
    }

    void remove(Entry entry) {
        size--;
        int index = pageAfter(entry.id - 1);
        Page page = pages.get(index);
        page.remove(entry);
        // The only page stays, or a queue that its consumers keep empty would make one for each message.
        if (page.isEmpty() && pages.size() > 1) {
            pages.remove(index).dissolve();
        }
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

    /** Reads the entry's page and the next few. The task runs after each read. */
    void load(Entry from, Runnable whenLoaded) {
        int first = pageAfter(from.id - 1);
        for (Page page : pages.subList(first, Math.min(first + READ_AHEAD_PAGES, pages.size()))) {
            List<Entry> unloaded = page.unloaded();
            if (!unloaded.isEmpty()) {
                bodies.load(unloaded, whenLoaded);
            }
            if (page.isHeavy()) {
                return;
            }
        }
    }

    void clear(Consumer<Entry> each) {
        for (int index = 0; index < pages.size(); index++) {
            pages.get(index).dissolve().forEach(each);
        }
        pages.clear();
        size = 0;
    }

    private Page tail() {
        if (!pages.isEmpty()) {
            Page last = pages.get(pages.size() - 1);
            if (!last.isClosed()) {
                return last;
            }
            last.packIfCold();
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
