package io.turnout.broker.internal.index;

import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.turnout.broker.internal.core.index.Posting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.SortedSet;

/**
 * The files of one index, each more than twice the size of the next. That keeps them few and every write sequential,
 * where a tree would rewrite a node for each posting.
 */
final class SortedRuns {
    private final List<SortedRun> runs = new ArrayList<>();

    /** Writes the postings to a new file, together with those of the files that are too small to stay. */
    void add(SortedSet<Posting> postings, Path file) throws IOException {
        List<Iterator<Posting>> sources = new ArrayList<>(List.of(postings.iterator()));
        long size = postings.size();
        int kept = runs.size();
        while (kept > 0 && runs.get(kept - 1).size() <= 2 * size) {
            SortedRun absorbed = runs.get(--kept);
            size += absorbed.size();
            sources.add(absorbed.all());
        }
        runs.add(kept, SortedRun.write(file, merge(sources)));
        deleteFrom(kept + 1);
    }

    long[] find(Posting after, int limit) {
        return Streams.stream(merge(runs.stream().map(run -> run.after(after)).toList()))
                .mapToLong(Posting::id)
                .distinct()
                .limit(limit)
                .toArray();
    }

    void delete() throws IOException {
        deleteFrom(0);
    }

    /** One file that cannot be deleted does not save the rest. */
    private void deleteFrom(int first) throws IOException {
        if (runs.size() > first) {
            try {
                runs.remove(runs.size() - 1).delete();
            } finally {
                deleteFrom(first);
            }
        }
    }

    private static Iterator<Posting> merge(List<Iterator<Posting>> sources) {
        return Iterators.mergeSorted(sources, Comparator.naturalOrder());
    }
}
