package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.index.Postings;
import io.turnout.broker.internal.core.index.Search;
import io.turnout.internal.selector.Selector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One consumer's way through one lane. Nothing that it has seen is for that consumer. If the selector requires an
 * equality, it jumps over what the lane's index rules out, and feeds the index with what it has to scan.
 */
final class Cursor {
    private static final int READ_AHEAD_CANDIDATES = 64;
    private static final int READ_AHEAD_BYTES = 1 << 20;

    private final Lane lane;
    private final Selector.@Nullable Equality equality;
    private final Frontier seen = new Frontier();
    private @Nullable LaneIndex searched;
    private Search search;

    Cursor(Lane lane, @Nullable Selector selector) {
        this.lane = lane;
        this.equality = selector == null ? null : selector.requiredEquality();
        this.search = new Search(equality == null ? "" : equality.value());
    }

    boolean isAtStart() {
        return seen.through() == 0;
    }

    boolean hasPassed(Entry entry) {
        return entry.id <= seen.through();
    }

    /** The entry has come back, and is to be looked at again. */
    void revisit(Entry entry) {
        seen.reopen(entry.id);
    }

    /**
     * The ID to look at next, which may be of an entry that has gone, or else {@link Postings#END}. If it is
     * {@link Postings#UNKNOWN}, the task runs when it is worth trying again.
     */
    long next(Runnable retry) {
        long gap = seen.gapAfter(0);
        if (gap != Postings.END) {
            return gap;
        }
        LaneIndex index = index();
        if (index != null && seen.through() < index.through()) {
            long candidate = jump(index, retry);
            if (candidate <= index.through()) {
                return candidate;
            }
        }
        Entry entry = lane.after(seen.through());
        if (entry == null) {
            return Postings.END;
        }
        return index != null && index.holdsBack(entry, retry) ? Postings.UNKNOWN : entry.id;
    }

    /** Gets past an entry that stays in the lane. */
    void pass(Entry entry) {
        if (equality != null && isAtStart()) {
            lane.wantIndexOn(equality.name());
        }
        LaneIndex index = index();
        if (index != null && index.learn(entry)) {
            index.touch();
        }
        seen.pass(entry.id);
    }

    /** Gets past an ID that is no longer in the lane. */
    void passMissing(long id) {
        LaneIndex index = index();
        if (index != null) {
            index.missed();
        }
        seen.pass(id);
    }

    /** Reads the entry's message, with those that it will want next. The task runs after each read. */
    void load(Entry entry, Runnable whenLoaded) {
        LaneIndex index = index();
        if (index != null && entry.id <= index.through()) {
            lane.load(unloadedCandidates(index, entry), whenLoaded);
        } else {
            lane.load(entry, whenLoaded);
        }
    }

    private long jump(LaneIndex index, Runnable retry) {
        if (isAtStart()) {
            index.touch();
        }
        long candidate = index.candidateAfter(search, seen.through());
        if (candidate == Postings.UNKNOWN) {
            index.ask(search, seen.through(), retry);
        } else {
            seen.pass(Math.min(candidate - 1, index.through()));
        }
        return candidate;
    }

    private List<Entry> unloadedCandidates(LaneIndex index, Entry first) {
        List<Entry> entries = new ArrayList<>(List.of(first));
        long bytes = first.bodyBytes;
        long id = first.id;
        for (int left = READ_AHEAD_CANDIDATES - 1; left > 0 && bytes < READ_AHEAD_BYTES; left--) {
            id = index.candidateAfter(search, id);
            if (id == Postings.UNKNOWN || id == Postings.END) {
                break;
            }
            Entry entry = lane.find(id);
            if (entry != null && entry.message == null && !entry.loading) {
                entries.add(entry);
                bytes += entry.bodyBytes;
            }
        }
        return entries;
    }

    /** A search belongs to one index, since the one before may have failed with a question unanswered. */
    private @Nullable LaneIndex index() {
        if (equality == null) {
            return null;
        }
        LaneIndex index = lane.indexOn(equality.name());
        if (index != searched) {
            searched = index;
            search = new Search(equality.value());
        }
        return index;
    }
}
