package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.queue.DeathReason;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.QueueHost;
import io.turnout.broker.internal.core.queue.QueueSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Puts a routed message into its queues, logging it once for all that keep it. */
public final class Enqueuing {
    private final QueueHost host;
    private final Log log;

    Enqueuing(QueueHost host, Log log) {
        this.host = host;
        this.log = log;
    }

    /** Adds the message to every queue that has room. Returns one that had none, or null. */
    public @Nullable Queue offer(Publication publication, List<Queue> queues) {
        return offer(publication, queues, Queue::add);
    }

    /** Like {@link #offer}, for a message that is all the work of its command. A consumer may have it at once. */
    public @Nullable Queue offerAlone(Publication publication, List<Queue> queues) {
        return offer(publication, queues, Queue::addAlone);
    }

    private @Nullable Queue offer(Publication publication, List<Queue> queues, BiConsumer<Queue, Message> adding) {
        Message message = publication.toMessage(log.nextId());
        List<Queue> full = refusing(message, queues);
        if (full.isEmpty()) {
            put(message, queues, adding);
            return null;
        }
        put(message, queues.stream().filter(queue -> !full.contains(queue)).toList(), adding);
        for (Queue queue : full) {
            QueueSettings settings = queue.settings();
            if (settings.overflow() == QueueSettings.Overflow.REJECT_PUBLISH_DLX
                    && settings.deadLetterExchange() != null) {
                host.deadLetter(queue, message, DeathReason.MAX_LENGTH);
            }
        }
        return full.get(0);
    }

    /** Adds the message whether or not the queues are full. */
    public void put(Message message, List<Queue> queues) {
        put(message, queues, Queue::add);
    }

    private void put(Message message, List<Queue> queues, BiConsumer<Queue, Message> adding) {
        LogRecord.Enqueue record = recordOf(message, queues);
        if (record != null) {
            log.append(record);
        }
        for (int i = 0; i < queues.size(); i++) {
            adding.accept(queues.get(i), message);
        }
    }

    /** What the log must have of this message, or null if no queue keeps it over a restart. */
    public static LogRecord.@Nullable Enqueue recordOf(Message message, List<Queue> queues) {
        if (!message.handling().persistent()) {
            return null;
        }
        long[] ids = new long[queues.size()];
        int count = 0;
        for (Queue queue : queues) {
            if (queue.logs(message)) {
                ids[count++] = queue.id();
            }
        }
        return count == 0
                ? null
                : new LogRecord.Enqueue(message, count == ids.length ? ids : Arrays.copyOf(ids, count));
    }

    private static List<Queue> refusing(Message message, List<Queue> queues) {
        List<Queue> full = List.of();
        for (int i = 0; i < queues.size(); i++) {
            if (queues.get(i).refuses(1, message.content().body().length)) {
                full = full.isEmpty() ? new ArrayList<>() : full;
                full.add(queues.get(i));
            }
        }
        return full;
    }
}
