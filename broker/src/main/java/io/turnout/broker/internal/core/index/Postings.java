package io.turnout.broker.internal.core.index;

import java.util.Arrays;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The message IDs of one index, by value: the recent ones in memory and the rest on a shelf. It may name messages that
 * have gone, or whose value only shares a hash, but it leaves none out.
 */
public final class Postings {
    /** There is no further ID. */
    public static final long END = Long.MAX_VALUE;

    /** The next ID is not known until the store has answered. */
    public static final long UNKNOWN = -1;

    private static final int IDS_PER_ANSWER = 256;

    private final Indexes indexes;
    private final Runnable whenLost;
    private NavigableSet<Posting> recent = new TreeSet<>();
    private IndexStore.@Nullable Shelf shelf;
    private Object edition = new Object();
    private long shelved;
    private long highestShelvedId;
    private long highestId;

    Postings(Indexes indexes, Runnable whenLost) {
        this.indexes = indexes;
        this.whenLost = whenLost;
    }

    public long size() {
        return shelved + recent.size();
    }

    public void add(String value, long id) {
        highestId = Math.max(highestId, id);
        if (recent.add(new Posting(value.hashCode(), id))) {
            indexes.count(1);
        }
    }

    /** A posting that has been shelved stays. */
    public void remove(String value, long id) {
        if (recent.remove(new Posting(value.hashCode(), id))) {
            indexes.count(-1);
        }
    }

    /** The first ID above this one that may have the value, or {@link #END} or {@link #UNKNOWN}. */
    public long next(Search search, long afterId) {
        Posting near = recent.higher(new Posting(search.hash, afterId));
        long inMemory = near != null && near.hash() == search.hash ? near.id() : END;
        return afterId >= highestShelvedId ? inMemory : Math.min(inMemory, search.next(edition, afterId));
    }

    /** Asks the store for what {@link #next} did not know. The task runs when it is worth trying again. */
    public void ask(Search search, long afterId, Runnable retry) {
        indexes.afterNextAnswer(retry);
        if (search.asking) {
            return;
        }
        search.asking = true;
        Posting after = new Posting(search.hash, afterId);
        NavigableSet<Posting> recentThen = recent;
        Object editionThen = edition;
        Objects.requireNonNull(shelf).find(after, IDS_PER_ANSWER, found -> {
            search.asking = false;
            // Only one write is under way at a time, so the answer can have missed no other set than this.
            long[] ids = editionThen == edition ? found : merge(found, recentThen, after);
            search.answer(edition, afterId, ids, IDS_PER_ANSWER);
            indexes.answered();
        });
    }

    /** Gives back its memory and its shelf. It is not used again. */
    public void close() {
        indexes.forget(this);
        indexes.count(-recent.size());
        recent = new TreeSet<>();
        if (shelf != null) {
            shelf.delete();
        }
    }

    int sizeInMemory() {
        return recent.size();
    }

    boolean hasShelf() {
        return shelf != null;
    }

    /** Hands what is in memory to the store. */
    void shelve(IndexStore store, Runnable whenShelved) {
        if (shelf == null) {
            shelf = store.create(() -> indexes.failed(this));
        }
        shelf.add(recent, whenShelved);
        shelved += recent.size();
        highestShelvedId = highestId;
        recent = new TreeSet<>();
        edition = new Object();
    }

    void lose() {
        whenLost.run();
    }

    private static long[] merge(long[] found, NavigableSet<Posting> missed, Posting after) {
        LongStream more = missed.subSet(after, false, new Posting(after.hash(), END), true).stream()
                .limit(IDS_PER_ANSWER)
                .mapToLong(Posting::id);
        return LongStream.concat(Arrays.stream(found), more)
                .sorted()
                .distinct()
                .limit(IDS_PER_ANSWER)
                .toArray();
    }
}
