package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.index.Indexes;
import io.turnout.broker.internal.core.index.Postings;
import io.turnout.broker.internal.core.index.Search;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.internal.mapping.JmsFields;
import org.jspecify.annotations.Nullable;

/**
 * Finds a lane's entries by the string value of one field. It has no builder: it covers the front of the lane, and
 * grows as consumers scan on from there. Once it has reached the end, it takes in entries as they arrive.
 */
final class LaneIndex {
    /** It is dropped after one whole period of this length in which it spared no one a scan. */
    static final long IDLE_MILLIS = 5 * 60_000;

    /** About how many postings of entries that have gone can be passed for the price of reading one message. */
    private static final int MISSES_PER_READ = 16;

    private final Lane lane;
    private final String field;
    private final Indexes indexes;
    private final Timers timers;
    private final Postings postings;
    private final Frontier covered = new Frontier();
    private Timers.Timer idleCheck;
    private boolean used;
    private long misses;

    LaneIndex(Lane lane, String field, Kernel kernel) {
        this.lane = lane;
        this.field = field;
        this.indexes = kernel.indexes();
        this.timers = kernel.timers();
        this.postings = indexes.open(this::drop);
        this.idleCheck = timers.after(IDLE_MILLIS, this::dropIfIdle);
    }

    String field() {
        return field;
    }

    /** It knows nothing of entries with higher IDs. */
    long through() {
        return covered.through();
    }

    void touch() {
        used = true;
    }

    /** Like {@link Postings#next}. An entry that came back without its message may have any value. */
    long candidateAfter(Search search, long id) {
        return Math.min(postings.next(search, id), covered.gapAfter(id));
    }

    void ask(Search search, long afterId, Runnable retry) {
        postings.ask(search, afterId, retry);
    }

    /** Whether a scan should wait for the store before it passes this entry, so that the index keeps up with it. */
    boolean holdsBack(Entry entry, Runnable retry) {
        return isNext(entry) && indexes.awaitsRoom(retry);
    }

    /** Takes in an entry whose message is in memory, if it is one that it lacks. Says whether it did. */
    boolean learn(Entry entry) {
        if (!(covered.isGap(entry.id) || isNext(entry)) || !indexes.makeRoom()) {
            return false;
        }
        String value = valueOf(entry);
        if (value != null) {
            postings.add(value, entry.id);
        }
        covered.pass(entry.id);
        return true;
    }

    void added(Entry entry) {
        covered.reopen(entry.id, lane.gapAllowance());
        if (entry.message != null) {
            learn(entry);
        }
    }

    /** What cannot be removed is left behind, until there is so much of it that starting again is cheaper. */
    void removed(Entry entry) {
        String value = entry.message == null ? null : valueOf(entry);
        if (value != null) {
            postings.remove(value, entry.id);
        }
        if (covered.isGap(entry.id)) {
            covered.pass(entry.id);
        }
        if (lane.isEmpty() || postings.size() > 2L * lane.size()) {
            drop();
        }
    }

    /** A candidate was no longer in the lane. */
    void missed() {
        if (++misses > (long) MISSES_PER_READ * lane.size()) {
            drop();
        }
    }

    void drop() {
        idleCheck.cancel();
        postings.close();
        lane.forget(this);
    }

    private boolean isNext(Entry entry) {
        Entry next = entry.id > covered.through() ? lane.after(covered.through()) : null;
        return next != null && next.id == entry.id;
    }

    private @Nullable String valueOf(Entry entry) {
        return JmsFields.get(entry.message().content().properties(), field) instanceof String value ? value : null;
    }

    private void dropIfIdle() {
        if (used) {
            used = false;
            idleCheck = timers.after(IDLE_MILLIS, this::dropIfIdle);
        } else {
            drop();
        }
    }
}
