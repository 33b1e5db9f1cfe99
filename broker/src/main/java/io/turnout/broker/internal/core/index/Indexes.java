package io.turnout.broker.internal.core.index;

import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.broker.internal.core.kernel.Timers;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps all selector indexes within their share of the byte budget. When half of the share is used, the largest goes to
 * the store while the other half fills. An index that finds no room stops growing.
 */
public final class Indexes {
    private static final int POSTING_BYTES = 64;

    /** Each shelf keeps files open. */
    private static final int MAX_SHELVES = 64;

    /** How long the store is left alone after it has failed, or when no index was worth storing. */
    private static final long PAUSE_MILLIS = 10_000;

    private final MemoryBudget memory;
    private final Timers timers;
    private final Set<Postings> all = new LinkedHashSet<>();
    private final Set<Runnable> waiters = new LinkedHashSet<>();
    private @Nullable IndexStore store;
    private @Nullable Postings writing;
    private int postingsBeingWritten;
    private long postingsInMemory;
    private long capacity;
    private boolean paused;

    public Indexes(MemoryBudget memory, Timers timers) {
        this.memory = memory;
        this.timers = timers;
        this.capacity = memory.limitBytes() / 4 / POSTING_BYTES;
    }

    /** With somewhere else to go, indexes get by on less memory. */
    public void overflowTo(IndexStore newStore) {
        store = newStore;
        capacity = memory.limitBytes() / 8 / POSTING_BYTES;
    }

    /** The task runs if the store fails, and must close the postings. */
    public Postings open(Runnable whenLost) {
        Postings postings = new Postings(this, whenLost);
        all.add(postings);
        return postings;
    }

    /** Starts making room if it is time to, and says whether there is any now. */
    public boolean makeRoom() {
        if (postingsInMemory >= capacity / 2 && store != null && writing == null && !paused) {
            shelveLargest(store);
        }
        return postingsInMemory < capacity;
    }

    /** Whether there is no room now but soon will be, in which case the task runs when it is worth trying again. */
    public boolean awaitsRoom(Runnable retry) {
        boolean waits = !makeRoom() && writing != null;
        if (waits) {
            afterNextAnswer(retry);
        }
        return waits;
    }

    void count(long postings) {
        postingsInMemory += postings;
        memory.charge(postings * POSTING_BYTES);
    }

    void forget(Postings postings) {
        all.remove(postings);
    }

    void afterNextAnswer(Runnable task) {
        waiters.add(task);
    }

    void answered() {
        List<Runnable> tasks = List.copyOf(waiters);
        waiters.clear();
        tasks.forEach(Runnable::run);
    }

    void failed(Postings postings) {
        pause();
        if (all.contains(postings)) {
            postings.lose();
        }
        endWrite(postings);
    }

    private void shelveLargest(IndexStore target) {
        boolean mayOpenShelf = all.stream().filter(Postings::hasShelf).count() < MAX_SHELVES;
        Postings largest = all.stream()
                .filter(postings -> mayOpenShelf || postings.hasShelf())
                .filter(postings -> postings.sizeInMemory() > capacity / (4 * MAX_SHELVES))
                .max(Comparator.comparingInt(Postings::sizeInMemory))
                .orElse(null);
        if (largest == null || memory.isLowOnDisk()) {
            pause();
            return;
        }
        writing = largest;
        postingsBeingWritten = largest.sizeInMemory();
        largest.shelve(target, () -> endWrite(largest));
    }

    private void endWrite(Postings postings) {
        if (writing == postings) {
            writing = null;
            count(-postingsBeingWritten);
        }
        answered();
    }

    private void pause() {
        if (!paused) {
            paused = true;
            timers.after(PAUSE_MILLIS, () -> paused = false);
        }
    }
}
