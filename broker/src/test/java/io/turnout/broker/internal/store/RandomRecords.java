package io.turnout.broker.internal.store;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.message.Message;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Makes records of every kind, most of them about what a model holds. */
final class RandomRecords {
    private static final int QUEUES = 5;

    private final Random random;
    private final int batchBytes;
    private long lastId = Samples.FIRST_ID;

    RandomRecords(Random random, int batchBytes) {
        this.random = random;
        this.batchBytes = batchBytes;
    }

    /** Leaps ahead, as the core's counter does at each start. */
    void restart() {
        lastId += 1L << (20 + random.nextInt(16));
    }

    LogRecord next(PlainModel model) {
        long queue = 1L + random.nextInt(QUEUES);
        int kind = random.nextInt(100);
        if (kind < 40) {
            return enqueue();
        } else if (kind < 60) {
            return new LogRecord.Settle(queue, someEntries(model, queue));
        } else if (kind < 70) {
            return new LogRecord.Spill(queue, random.nextBoolean() ? newMessage() : oldMessage(model));
        } else if (kind < 76) {
            return new LogRecord.Delivered(queue, someEntries(model, queue));
        } else if (kind < 82) {
            return new LogRecord.Returned(
                    queue, oldMessage(model).id(), random.nextInt(3), random.nextBoolean(), random.nextInt(2) * lastId);
        } else if (kind < 87) {
            return new LogRecord.Define(queue, "queue", attributes());
        } else if (kind < 88) {
            return new LogRecord.Undefine(queue);
        } else if (kind < 91) {
            List<LogRecord.Enqueue> sends =
                    Stream.generate(this::enqueue).limit(random.nextInt(4)).toList();
            return new LogRecord.Prepare(
                    ++lastId, attributes(), sends, List.of(new LogRecord.Settle(queue, someEntries(model, queue))));
        } else if (kind < 95) {
            return new LogRecord.Resolve(
                    model.branches.isEmpty() ? lastId : model.branches.firstKey(), random.nextBoolean());
        }
        UUID key = new UUID(queue, -queue);
        return kind < 99
                ? new LogRecord.Mark(key, random.nextLong(), random.nextLong(), Long.MAX_VALUE)
                : new LogRecord.Unmark(key);
    }

    private LogRecord.Enqueue enqueue() {
        return new LogRecord.Enqueue(
                newMessage(),
                random.longs(1L + random.nextInt(2), 1, QUEUES + 1).distinct().toArray());
    }

    private Message newMessage() {
        lastId += 1 + random.nextInt(3);
        return Samples.message(lastId, size(batchBytes / 8));
    }

    private Message oldMessage(PlainModel model) {
        Map<Long, PlainModel.Held> entries = model.queues.get(1L + random.nextInt(QUEUES));
        return entries == null || entries.isEmpty()
                ? newMessage()
                : List.copyOf(entries.values())
                        .get(random.nextInt(entries.size()))
                        .message();
    }

    private long[] someEntries(PlainModel model, long queue) {
        Set<Long> held = model.queues.getOrDefault(queue, new TreeMap<>()).keySet();
        LongStream some = held.stream().mapToLong(Long::longValue).filter(id -> random.nextInt(4) == 0);
        return LongStream.concat(some, LongStream.of(Samples.FIRST_ID)).toArray();
    }

    private Map<String, Object> attributes() {
        return Map.of("name", "x".repeat(size(20)), "n", random.nextLong());
    }

    private int size(int usual) {
        return random.nextInt(random.nextInt(20) == 0 ? 3 * batchBytes : usual);
    }
}
