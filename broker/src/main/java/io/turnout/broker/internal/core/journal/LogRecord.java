package io.turnout.broker.internal.core.journal;

import io.turnout.broker.internal.core.message.Message;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One outcome to make durable. Records name permanent IDs, which all come from one rising counter. An entry is a
 * message in a queue; a record about an entry that is not there changes nothing. Nothing in a record is changed after
 * it has been appended.
 */
@SuppressWarnings("ArrayRecordComponent") // Records are encoded and never compared, and IDs stay unboxed.
public sealed interface LogRecord {
    /** The memory taken by the messages in it. */
    default long messageBytes() {
        return 0;
    }

    /** Creates or replaces a vhost, exchange, queue, binding, user or the like. Attributes are field-table values. */
    record Define(long id, String kind, Map<String, @Nullable Object> attributes) implements LogRecord {}

    /** Removes the definition with this ID, if there is one, and every entry of the queue with this ID. */
    record Undefine(long id) implements LogRecord {}

    /** Adds a new message to durable queues. Its body is written once. */
    record Enqueue(Message message, long[] queueIds) implements LogRecord {
        @Override
        public long messageBytes() {
            return message.footprintBytes();
        }
    }

    /**
     * Parks an entry that is not durable, so that it can leave memory. It ends like any other entry, or with a restart.
     * Its queue need not be defined, and its message may already be in the log for another queue.
     */
    record Spill(long queueId, Message message) implements LogRecord {
        @Override
        public long messageBytes() {
            return message.footprintBytes();
        }
    }

    /** Removes entries for good. */
    record Settle(long queueId, long[] messageIds) implements LogRecord {}

    /** Entries are going out to a consumer, so that after a crash they come back as redelivered. */
    record Delivered(long queueId, long[] messageIds) implements LogRecord {}

    /**
     * An entry is back in its queue, with this history in place of any earlier one.
     *
     * @param notBeforeMillis the end of its back-off, or 0
     */
    record Returned(long queueId, long messageId, int failures, boolean redelivered, long notBeforeMillis)
            implements LogRecord {}

    /** Keeps an XA branch's work without applying it. */
    record Prepare(long branchId, Map<String, @Nullable Object> attributes, List<Enqueue> sends, List<Settle> receipts)
            implements LogRecord {
        @Override
        public long messageBytes() {
            return sends.stream().mapToLong(Enqueue::messageBytes).sum();
        }
    }

    /** Ends a prepared branch. A commit applies its work, skipping queues that are no longer defined. */
    record Resolve(long branchId, boolean commit) implements LogRecord {}

    /**
     * Remembers, until it expires, how far a sender has got. It replaces any mark with the same key. With a sequence of
     * 0 it stands for one message instead: the key is a digest of its duplicate ID, and the next field its destination.
     */
    record Mark(UUID key, long sequence, long lastRefused, long expiresAtMillis) implements LogRecord {}

    record Unmark(UUID key) implements LogRecord {}
}
