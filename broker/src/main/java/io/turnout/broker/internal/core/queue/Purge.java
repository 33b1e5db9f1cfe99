package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.kernel.Kernel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Settles the pages that have been taken from a queue. A deep queue's go a slice at a time, each once the log has the
 * one before, since all at once they would hold up the core and fill the heap with records.
 */
final class Purge {
    static final int SLICE = 16_384;

    private final ArrayDeque<Page> packed = new ArrayDeque<>(0);
    private final List<Runnable> waiters = new ArrayList<>();
    private final Kernel kernel;
    private final Consumer<Entry> settle;

    Purge(Kernel kernel, Consumer<Entry> settle) {
        this.kernel = kernel;
        this.settle = settle;
    }

    boolean isUnderWay() {
        return !packed.isEmpty();
    }

    /** Only while it is under way. */
    void whenDone(Runnable task) {
        waiters.add(task);
    }

    /** An open page cannot wait, or its messages might yet spill. */
    void add(List<Page> pages) {
        boolean wasUnderWay = isUnderWay();
        for (Page page : pages) {
            if (page.isPacked()) {
                packed.add(page);
            } else {
                page.dissolve().forEach(settle);
            }
        }
        if (!wasUnderWay) {
            settleSlice();
        }
    }

    private void settleSlice() {
        int left = SLICE;
        while (left > 0 && isUnderWay()) {
            List<Entry> entries = packed.remove().dissolve();
            entries.forEach(settle);
            left -= entries.size();
        }
        if (isUnderWay()) {
            kernel.afterSync(this::settleSlice);
        } else {
            List<Runnable> tasks = List.copyOf(waiters);
            waiters.clear();
            tasks.forEach(Runnable::run);
        }
    }
}
