package io.turnout.broker.internal.store.state;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import io.turnout.broker.internal.store.record.StoredMessage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MessageIndexTest {
    private static final long FIRST_ID = 1L << 60;

    private final MessageIndex index = new MessageIndex();

    @Test
    void messagesThatArriveTogetherTakeUnderFiveBytesEach() {
        int count = 100_000;
        for (int i = 0; i < count; i++) {
            index.put(new StoredMessage(FIRST_ID + i, i / 50_000, i % 50_000 * 1150L, 1120, 1024, 4, 0), 1);
        }
        assertThat(
                index.share().stream()
                        .mapToInt(page -> page.length * Long.BYTES)
                        .sum(),
                lessThan(5 * count));
    }

    @Test
    void scatteredSurvivorsShareTheirPages() {
        for (int i = 0; i < 100_000; i++) {
            index.put(new StoredMessage(FIRST_ID + i, 1, i * 100L, 100, 10, 4, 0), i % 250 == 0 ? 2 : 1);
        }
        index.share();
        LongStream.range(0, 100_000).forEach(i -> index.release(FIRST_ID + i));
        assertThat(index.share().size(), lessThan(10));
    }

    @Test
    void itAgreesWithAPlainMapWhateverTheOrderAndASnapshotNeverChanges() {
        Random random = new Random(1);
        NavigableMap<Long, StoredMessage> plain = new TreeMap<>();
        Map<Long, Integer> references = new HashMap<>();
        long newest = FIRST_ID;
        for (int round = 0; round < 16; round++) {
            List<long[]> snapshot = index.share();
            NavigableMap<Long, StoredMessage> atSnapshot = new TreeMap<>(plain);
            for (int step = 0; step < 20_000; step++) {
                long old = random.nextLong(FIRST_ID - 50L * round, newest + 1);
                Long held = plain.ceilingKey(old);
                if (held != null && random.nextInt(10) < (round % 4 == 3 ? 10 : 2)) {
                    index.release(held);
                    if (references.merge(held, -1, Integer::sum) == 0) {
                        plain.remove(held);
                    }
                } else {
                    newest += random.nextInt(3);
                    long id = random.nextInt(8) == 0 ? old : newest;
                    long deliverAt = random.nextInt(300) == 0 ? random.nextLong() : 0;
                    StoredMessage message = new StoredMessage(
                            id, round, random.nextLong(1L << 33), 99 + step, step, step % 512, deliverAt);
                    index.put(message, 1);
                    plain.put(id, message);
                    references.merge(id, 1, Integer::sum);
                }
            }
            MessageIndex restored = new MessageIndex();
            snapshot.forEach(restored::restore);
            assertHolds(restored, atSnapshot, newest);
            assertHolds(index, plain, newest);
        }
    }

    private static void assertHolds(MessageIndex index, NavigableMap<Long, StoredMessage> plain, long newest) {
        for (long id = FIRST_ID - 1000; id <= newest + 1; id++) {
            assertThat(index.find(id), is(plain.get(id)));
        }
        Map<Long, List<StoredMessage>> bySegment =
                plain.values().stream().collect(Collectors.groupingBy(StoredMessage::segment));
        assertThat(index.liveSegments(), is(bySegment.keySet()));
        bySegment.forEach((segment, messages) -> {
            assertThat(index.residents(segment, 0, Integer.MAX_VALUE), is(messages));
            assertThat(
                    index.liveBytes(segment),
                    is(messages.stream().mapToLong(StoredMessage::recordBytes).sum()));
        });
    }
}
