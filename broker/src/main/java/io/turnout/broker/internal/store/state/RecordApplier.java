package io.turnout.broker.internal.store.state;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.store.record.AppliedEntry;
import io.turnout.broker.internal.store.record.Attributes;
import io.turnout.broker.internal.store.record.Fields;
import io.turnout.broker.internal.store.record.RecordType;
import io.turnout.broker.internal.store.record.StoredMessage;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Applies one whole record to the state. */
final class RecordApplier {
    private final DurableState state;

    /** The last message record. It counts only once a record after it refers to it. */
    private @Nullable StoredMessage latest;

    RecordApplier(DurableState state) {
        this.state = state;
    }

    /** A second record of a live message moves it, which is all that compaction writes. */
    void message(StoredMessage message) {
        latest = message;
        if (message.id() <= state.highestId && state.messages.find(message.id()) != null) {
            state.messages.put(message, 0);
        }
        named(message.id());
    }

    void apply(RecordType type, ByteBuffer in) {
        switch (type) {
            case DEFINE -> {
                Definition definition = new Definition(
                        id(in), Attributes.read(in), Fields.readText(in).intern());
                state.definitions.put(definition.id(), definition);
            }
            case UNDEFINE -> state.undefine(id(in));
            case ENQUEUE -> state.enqueue(message(id(in)), ids(in));
            case SPILL -> state.spill(id(in), message(id(in)));
            case SETTLE -> state.settle(id(in), ids(in));
            case DELIVERED -> delivered(id(in), ids(in));
            case RETURNED -> returned(in);
            case PREPARE -> prepare(id(in), Attributes.read(in));
            case BRANCH_SEND -> send(branch(id(in)), message(id(in)), ids(in));
            case BRANCH_RECEIPT -> branch(id(in)).receipts().add(new LogRecord.Settle(id(in), ids(in)));
            case RESOLVE -> state.resolve(id(in), in.get() != 0);
            case MARK -> {
                LogRecord.Mark mark = new LogRecord.Mark(key(in), in.getLong(), in.getLong(), in.getLong());
                state.marks.put(mark.key(), mark);
            }
            case UNMARK -> state.marks.remove(key(in));
            case APPLIED -> state.applied = AppliedEntry.read(in);
            case MESSAGE -> throw new IllegalArgumentException("a message record needs its place in the log");
        }
    }

    private void delivered(long queueId, long[] messageIds) {
        QueueEntries queue = state.durable.get(queueId);
        if (queue != null) {
            for (long id : messageIds) {
                queue.delivered(id);
            }
        }
    }

    private void returned(ByteBuffer in) {
        LogRecord.Returned entry = new LogRecord.Returned(id(in), id(in), in.getInt(), in.get() != 0, in.getLong());
        QueueEntries queue = state.durable.get(entry.queueId());
        if (queue != null) {
            queue.returned(entry);
        }
    }

    private void prepare(long branchId, byte[] attributes) {
        state.resolve(branchId, /* commit= */ false);
        state.branches.put(branchId, new Branch(attributes));
    }

    private void send(Branch branch, StoredMessage message, long[] queueIds) {
        branch.sends().add(new Branch.Send(message.id(), queueIds));
        state.messages.put(message, 1);
    }

    private Branch branch(long id) {
        Branch branch = state.branches.get(id);
        if (branch == null) {
            throw new IllegalArgumentException("branch " + id + " is not prepared");
        }
        return branch;
    }

    private StoredMessage message(long id) {
        StoredMessage message = latest != null && latest.id() == id ? latest : state.messages.find(id);
        if (message == null) {
            throw new IllegalArgumentException("message " + id + " is not in the log");
        }
        return message;
    }

    private long id(ByteBuffer in) {
        return named(in.getLong());
    }

    private long[] ids(ByteBuffer in) {
        long[] ids = Fields.readIds(in);
        for (long id : ids) {
            named(id);
        }
        return ids;
    }

    private long named(long id) {
        state.highestId = Math.max(state.highestId, id);
        return id;
    }

    private static UUID key(ByteBuffer in) {
        return new UUID(in.getLong(), in.getLong());
    }
}
