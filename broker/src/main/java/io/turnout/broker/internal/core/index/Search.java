package io.turnout.broker.internal.core.index;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One reader's search for one value, with the store's last answer to it. */
public final class Search {
    private static final long[] NO_IDS = {};

    final int hash;
    boolean asking;

    /** The state of the shelf of which the answer is true. */
    private @Nullable Object edition;

    private long afterId;
    private long throughId;
    private long[] ids = NO_IDS;

    public Search(String value) {
        this.hash = value.hashCode();
    }

    void answer(Object newEdition, long newAfterId, long[] found, int limit) {
        edition = newEdition;
        afterId = newAfterId;
        throughId = found.length < limit ? Postings.END : found[found.length - 1];
        ids = found;
    }

    long next(Object currentEdition, long id) {
        if (edition != currentEdition || id < afterId || id >= throughId) {
            return Postings.UNKNOWN;
        }
        int found = Arrays.binarySearch(ids, id);
        int index = found < 0 ? -found - 1 : found + 1;
        return index < ids.length ? ids[index] : Postings.END;
    }
}
