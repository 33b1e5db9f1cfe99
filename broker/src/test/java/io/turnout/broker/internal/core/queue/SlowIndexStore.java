package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.index.IndexStore;
import io.turnout.broker.internal.core.index.Posting;
import java.util.ArrayDeque;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** An index store whose requests are answered only when the test says so, and fail when it likes. */
final class SlowIndexStore implements IndexStore {
    private final ArrayDeque<Runnable> answers = new ArrayDeque<>();
    private final BooleanSupplier fails;
    private int shelves;

    SlowIndexStore(BooleanSupplier fails) {
        this.fails = fails;
    }

    int shelves() {
        return shelves;
    }

    /** Answers the oldest request, and says whether there was one. */
    boolean answer() {
        Runnable answer = answers.poll();
        if (answer != null) {
            answer.run();
        }
        return answer != null;
    }

    @Override
    public Shelf create(Runnable whenFailed) {
        shelves++;
        return new Shelf() {
            private final TreeSet<Posting> stored = new TreeSet<>();
            private boolean failed;

            @Override
            public void add(SortedSet<Posting> postings, Runnable whenAdded) {
                stored.addAll(postings);
                reply(whenAdded);
            }

            @Override
            public void find(Posting after, int limit, Consumer<long[]> whenFound) {
                long[] ids = stored.subSet(after, false, new Posting(after.hash(), Long.MAX_VALUE), true).stream()
                        .limit(limit)
                        .mapToLong(Posting::id)
                        .toArray();
                reply(() -> whenFound.accept(ids));
            }

            @Override
            public void delete() {
                shelves--;
            }

            private void reply(Runnable answer) {
                failed |= fails.getAsBoolean();
                answers.add(failed ? whenFailed : answer);
            }
        };
    }
}
