package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.index.Postings;
import io.turnout.broker.internal.core.index.Search;
import io.turnout.internal.selector.Selector;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One consumer's way through one lane. Nothing that it has seen is for that consumer. If the selector requires an
 * equality, it jumps over what the lane's index rules out, and feeds the index with what it has to scan.
 */
final class Cursor {
    private static final int MIN_READ_AHEAD = 16;

    /** Each of these may unpack a page. */
    private static final int SCATTERED_READ_AHEAD = 64;

    private final Lane lane;
    private final Selector.@Nullable Equality equality;
    private final Frontier seen = new Frontier();
    private @Nullable LaneIndex searched;
    private Search search;
    private int readAhead = MIN_READ_AHEAD;
    private long readThroughId;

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

    /** The entry has come back, and is to be looked at again. So many cursors share the lane's allowance of gaps. */
    void revisit(Entry entry, int cursors) {
        seen.reopen(entry.id, lane.gapAllowance() / cursors);
    }

    void revisitFrom(long id) {
        seen.reopenFrom(id);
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
        if (hasPassed(entry)) {
            scattered(entry, seen::gapAfter).read(whenLoaded);
        } else if (index != null && entry.id <= index.through()) {
            scattered(entry, id -> index.candidateAfter(search, id)).read(whenLoaded);
        } else {
            consecutive(entry).read(whenLoaded);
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

    /** Reads further ahead each time, unless the last batch left memory unused, as when many queues are read at once. */
    private ReadBatch consecutive(Entry first) {
        Entry unreached = first.id <= readThroughId ? lane.find(readThroughId) : null;
        readAhead = unreached != null && unreached.isCold()
                ? Math.max(readAhead / 2, MIN_READ_AHEAD)
                : Math.min(readAhead * 2, ReadBatch.MAX_ENTRIES);
        ReadBatch batch = lane.batchFrom(first, readAhead);
        readThroughId = batch.lastId();
        return batch;
    }

    private ReadBatch scattered(Entry first, LongUnaryOperator idAfter) {
        ReadBatch batch = lane.emptyBatch(SCATTERED_READ_AHEAD);
        long id = first.id;
        for (int left = SCATTERED_READ_AHEAD; left > 0 && batch.hasRoom(); left--) {
            Entry entry = lane.find(id);
            if (entry != null) {
                batch.add(entry);
            }
            id = idAfter.applyAsLong(id);
            if (id == Postings.UNKNOWN || id == Postings.END) {
                break;
            }
        }
        return batch;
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
