package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.index.Postings;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** How much of a lane has been seen: every entry through some ID, but for a few gaps where entries have come back. */
final class Frontier {
    private static final int MIN_ALLOWANCE = 256;

    private long through;
    private @Nullable TreeSet<Long> gaps;

    long through() {
        return through;
    }

    /** The first gap above this ID, or {@link Postings#END}. */
    long gapAfter(long id) {
        Long gap = gaps == null ? null : gaps.higher(id);
        return gap == null ? Postings.END : gap;
    }

    boolean isGap(long id) {
        return gaps != null && gaps.contains(id);
    }

    /** Closes the gap at this ID, or moves up to it. */
    void pass(long id) {
        if (id > through) {
            through = id;
        } else if (gaps != null) {
            gaps.remove(id);
        }
    }

    /** Makes the ID unseen. With more gaps than are allowed, everything from the first of them on is. */
    void reopen(long id, int allowance) {
        if (id > through) {
            return;
        }
        if (gaps == null) {
            gaps = new TreeSet<>();
        }
        gaps.add(id);
        if (gaps.size() > Math.max(allowance, MIN_ALLOWANCE)) {
            reopenFrom(gaps.first());
        }
    }

    /** Makes the ID unseen, and every higher one. */
    void reopenFrom(long id) {
        through = Math.min(through, id - 1);
        if (gaps != null) {
            gaps.tailSet(id).clear();
        }
    }
}
