package io.turnout.broker.internal.core.queue;

import java.util.LinkedHashSet;
import java.util.Set;

/** Counts the entries that consumers and branches have, in cohorts by when they went out, to know the oldest's age. */
final class Unacknowledged {
    private static final long COHORT_MILLIS = 100;

    /** Entries that went out at about the same time. */
    static final class Cohort {
        private long sinceMillis;
        private int size;
    }

    /** Oldest first, and none empty. */
    private final Set<Cohort> earlier = new LinkedHashSet<>(0);

    private Cohort newest = new Cohort();
    private long size;

    long size() {
        return size;
    }

    /** When the oldest went out, or 0 if none is out. */
    long oldestMillis() {
        if (size == 0) {
            return 0;
        }
        return (earlier.isEmpty() ? newest : earlier.iterator().next()).sinceMillis;
    }

    void add(Entry entry, long nowMillis) {
        if (newest.size == 0) {
            newest.sinceMillis = nowMillis;
        } else if (Math.abs(nowMillis - newest.sinceMillis) >= COHORT_MILLIS) {
            earlier.add(newest);
            newest = new Cohort();
            newest.sinceMillis = nowMillis;
        }
        entry.cohort = newest;
        newest.size++;
        size++;
    }

    /** Says whether the entry was one of them. */
    boolean remove(Entry entry) {
        Cohort cohort = entry.cohort;
        if (cohort == null) {
            return false;
        }
        entry.cohort = null;
        size--;
        if (--cohort.size == 0 && cohort != newest) {
            earlier.remove(cohort);
        }
        return true;
    }
}
