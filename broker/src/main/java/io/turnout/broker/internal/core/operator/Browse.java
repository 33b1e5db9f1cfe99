package io.turnout.broker.internal.core.operator;

import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.Schedule;
import io.turnout.internal.selector.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects a page of a queue's messages, and changes nothing about them. */
public final class Browse extends Visit {
    /** A page ends once its messages are this large together. */
    static final long PAGE_BYTES = 8 << 20;

    /** Some messages, and whether there are more after them. */
    public record Page(List<Sighting> messages, boolean more) {}

    private final long offset;
    private final int limit;
    private final Consumer<Page> whenDone;
    private final List<Sighting> found = new ArrayList<>();
    private long bytes;
    private boolean more;

    private Browse(
            Kernel kernel, Queue queue, @Nullable Selector selector, long offset, int limit, Consumer<Page> whenDone) {
        super(kernel, queue, Role.BROWSER, new Choice(selector, Set.of(), Long.MAX_VALUE));
        this.offset = offset;
        this.limit = limit;
        this.whenDone = whenDone;
    }

    /** The ready messages, in the order of delivery. */
    public static void ready(
            Kernel kernel, Queue queue, @Nullable Selector selector, long offset, int limit, Consumer<Page> whenDone) {
        new Browse(kernel, queue, selector, offset, limit, whenDone).start();
    }

    /** The delayed messages and those that back off, in the order in which they fall due. */
    public static void scheduled(Kernel kernel, Queue queue, int offset, int limit, Consumer<Page> whenDone) {
        List<Schedule.Waiting> first = queue.schedule().first(offset + limit);
        List<Schedule.Waiting> page = new ArrayList<>();
        long bytes = 0;
        for (int i = offset; i < first.size() && bytes < PAGE_BYTES; i++) {
            page.add(first.get(i));
            bytes += first.get(i).bodyBytes();
        }
        boolean more = offset + page.size() < queue.scheduledCount();
        long[] cold = page.stream()
                .filter(slot -> slot.message() == null)
                .mapToLong(Schedule.Waiting::id)
                .toArray();
        if (cold.length == 0) {
            whenDone.accept(new Page(sightings(page, List.of()), more));
        } else {
            kernel.log().read(cold, bytes, read -> {
                // A read stops short when headers are large, and the page must then end where it did.
                long lastRead = read.isEmpty()
                        ? cold[cold.length - 1]
                        : read.get(read.size() - 1).id();
                int end = lastRead == cold[cold.length - 1]
                        ? page.size()
                        : page.stream().map(Schedule.Waiting::id).toList().indexOf(lastRead) + 1;
                whenDone.accept(new Page(sightings(page.subList(0, end), read), more || end < page.size()));
            });
        }
    }

    /** A message that has been settled since it was listed cannot be read, and is left out. */
    private static List<Sighting> sightings(List<Schedule.Waiting> slots, List<Message> read) {
        Map<Long, Message> byId = read.stream().collect(Collectors.toMap(Message::id, Function.identity()));
        List<Sighting> sightings = new ArrayList<>();
        for (Schedule.Waiting slot : slots) {
            Message message = slot.message() != null ? slot.message() : byId.get(slot.id());
            if (message != null) {
                sightings.add(new Sighting(message, slot.failures(), slot.failures() > 0, slot.dueMillis()));
            }
        }
        return sightings;
    }

    @Override
    boolean isSated() {
        return more;
    }

    @Override
    void visit(Entry entry) {
        if (found.size() == limit || bytes >= PAGE_BYTES) {
            more = true;
        } else if (count() > offset) {
            found.add(Sighting.of(entry));
            bytes += entry.message().content().size();
        }
    }

    @Override
    void end() {
        whenDone.accept(new Page(found, more));
    }
}
