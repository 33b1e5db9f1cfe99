package io.turnout.broker.internal.index;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.arrayContaining;
import static org.hamcrest.Matchers.arrayWithSize;
import static org.hamcrest.Matchers.emptyArray;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import com.google.common.collect.ForwardingSortedSet;
import com.google.common.collect.Iterators;
import io.turnout.broker.internal.core.index.IndexStore;
import io.turnout.broker.internal.core.index.Posting;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapDbIndexStoreTest {
    private static final int LIMIT = 50;

    private final BlockingQueue<Object> answers = new LinkedBlockingQueue<>();
    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @Test
    void itFindsWhatASortedSetWouldInFewFilesAndLeavesNone() throws Exception {
        TreeSet<Posting> all = new TreeSet<>();
        try (MapDbIndexStore store = new MapDbIndexStore(folder, Runnable::run)) {
            IndexStore.Shelf shelf = store.create(() -> answers.add("failed"));
            for (int size : List.of(1, 2, 33, 120_000, 20_000, 3000, 32, 64, 500, 1, 1, 1, 1)) {
                TreeSet<Posting> batch = new TreeSet<>();
                while (batch.size() < size) {
                    batch.add(anyPosting());
                }
                all.addAll(batch);
                shelf.add(batch, () -> answers.add("added"));
                assertThat(answer(), is("added"));
                for (Posting known : List.of(all.first(), all.last(), batch.first(), batch.last())) {
                    assertFinds(shelf, all, known);
                    assertFinds(shelf, all, new Posting(known.hash(), 0));
                }
                for (int i = 0; i < 50; i++) {
                    assertFinds(shelf, all, anyPosting());
                }
            }
            assertThat(folder.toFile().list(), arrayWithSize(lessThan(7)));
        }
        assertThat(folder.toFile().list(), emptyArray());
    }

    @Test
    void itDeletesTheIndexesOfAnEarlierRunAndNothingElse() throws Exception {
        Files.writeString(folder.resolve("selector-1.index"), "torn");
        Files.writeString(folder.resolve("identity"), "kept");
        new MapDbIndexStore(folder, Runnable::run).close();
        assertThat(folder.toFile().list(), arrayContaining("identity"));
    }

    @Test
    void aShelfThatHasMissedAWriteAnswersNoMore() throws Exception {
        Path inner = Files.createDirectory(folder.resolve("inner"));
        try (MapDbIndexStore store = new MapDbIndexStore(inner, Runnable::run)) {
            IndexStore.Shelf shelf = store.create(() -> answers.add("failed"));
            Files.delete(inner);
            shelf.add(new TreeSet<>(List.of(new Posting(1, 1))), () -> answers.add("added"));
            assertThat(answer(), is("failed"));
            shelf.find(new Posting(1, 0), LIMIT, answers::add);
            assertThat(answer(), is("failed"));
        }
    }

    @Test
    void aWriteThatEndsInAnErrorLeavesNoFileAndSparesOtherShelves() throws Exception {
        TreeSet<Posting> postings = new TreeSet<>(List.of(new Posting(1, 1)));
        try (MapDbIndexStore store = new MapDbIndexStore(folder, Runnable::run)) {
            store.create(() -> answers.add("failed")).add(failingMidway(postings), () -> answers.add("added"));
            assertThat(answer(), is("failed"));
            assertThat(folder.toFile().list(), emptyArray());
            IndexStore.Shelf other = store.create(() -> answers.add("failed"));
            other.add(postings, () -> answers.add("added"));
            assertThat(answer(), is("added"));
            assertFinds(other, postings, new Posting(1, 0));
        }
    }

    private static SortedSet<Posting> failingMidway(SortedSet<Posting> postings) {
        return new ForwardingSortedSet<>() {
            @Override
            protected SortedSet<Posting> delegate() {
                return postings;
            }

            @Override
            public Iterator<Posting> iterator() {
                return Iterators.transform(postings.iterator(), posting -> {
                    throw new IOError(new IOException("the disk has gone"));
                });
            }
        };
    }

    private void assertFinds(IndexStore.Shelf shelf, NavigableSet<Posting> all, Posting after) throws Exception {
        shelf.find(after, LIMIT, answers::add);
        long[] expected = all.subSet(after, false, new Posting(after.hash(), Long.MAX_VALUE), true).stream()
                .limit(LIMIT)
                .mapToLong(Posting::id)
                .toArray();
        assertThat("after " + after, answer(), is(expected));
    }

    private Posting anyPosting() {
        int spread = random.nextBoolean() ? 100 : 100_000;
        return new Posting(random.nextInt(spread) - spread / 2, 1L + random.nextInt(20_000));
    }

    private Object answer() throws InterruptedException {
        return answers.poll(60, TimeUnit.SECONDS);
    }
}
