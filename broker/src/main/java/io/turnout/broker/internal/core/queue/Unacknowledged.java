package io.turnout.broker.internal.core.queue;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the entries that consumers and branches have, in cohorts by when they went out, to know the oldest's age. */
final class Unacknowledged {
    private static final long COHORT_MILLIS = 100;

    /** Entries that went out at about the same time. */
    static final class Cohort {
        private final long sinceMillis;
        private int size;

        private Cohort(long sinceMillis) {
            this.sinceMillis = sinceMillis;
        }
    }

    /** Oldest first. Only the newest may be empty. */
    private final Set<Cohort> cohorts = new LinkedHashSet<>(0);

    private @Nullable Cohort newest;
    private long size;

    long size() {
        return size;
    }

    /** When the oldest went out, or 0 if none is out. */
    long oldestMillis() {
        return size == 0 ? 0 : cohorts.iterator().next().sinceMillis;
    }

    void add(Entry entry, long nowMillis) {
        if (newest == null || Math.abs(nowMillis - newest.sinceMillis) >= COHORT_MILLIS) {
            if (newest != null && newest.size == 0) {
                cohorts.remove(newest);
            }
            newest = new Cohort(nowMillis);
            cohorts.add(newest);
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
            cohorts.remove(cohort);
        }
        return true;
    }
}
