package io.turnout.broker.internal.core.index;

import java.util.SortedSet;
import java.util.function.Consumer;

/**
 * Where postings go that do not fit in memory. No method blocks. Requests are carried out in order, and each gets one
 * answer, in the same order, on the core thread.
 */
public interface IndexStore {
    /** A new, empty shelf. If a request fails, the task runs in place of its answer. */
    Shelf create(Runnable whenFailed);

    /** The stored postings of one index. */
    interface Shelf {
        /** The caller no longer changes the set, which is not empty. */
        void add(SortedSet<Posting> postings, Runnable whenAdded);

        /** Finds the lowest IDs posted under the same hash as this posting and after it, each once and in order. */
        void find(Posting after, int limit, Consumer<long[]> whenFound);

        void delete();
    }
}
