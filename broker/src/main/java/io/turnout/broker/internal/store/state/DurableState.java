package io.turnout.broker.internal.store.state;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.journal.Recovery;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.store.record.AppliedEntry;
import io.turnout.broker.internal.store.record.Attributes;
import io.turnout.broker.internal.store.record.MessageReader;
import io.turnout.broker.internal.store.record.StoredMessage;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** All that the log says is live. Each entry, durable or spilled, holds one reference to its message. */
public final class DurableState {
    final MessageIndex messages = new MessageIndex();
    final NavigableMap<Long, Definition> definitions = new TreeMap<>();
    final Map<UUID, LogRecord.Mark> marks = new HashMap<>();
    final NavigableMap<Long, Branch> branches = new TreeMap<>();
    final Map<Long, QueueEntries> durable = new HashMap<>();
    final Map<Long, QueueEntries> spilled = new HashMap<>();
    long highestId;
    AppliedEntry applied = AppliedEntry.NONE;

    public MessageIndex messages() {
        return messages;
    }

    public AppliedEntry applied() {
        return applied;
    }

    public int definitionCount() {
        return definitions.size();
    }

    public int branchCount() {
        return branches.size();
    }

    public long entryCount() {
        return durable.values().stream().mapToLong(QueueEntries::size).sum();
    }

    /** Ends every spilled entry, as a restart does. */
    public void dropSpilled() {
        List.copyOf(spilled.keySet()).forEach(queueId -> dropQueue(spilled, queueId));
    }

    public void dropMarksExpiredAt(long nowMillis) {
        marks.values().removeIf(mark -> mark.expiresAtMillis() < nowMillis);
    }

    /** Removes every durable entry and prepared send of these messages. */
    public void dropMessages(LongPredicate lost) {
        for (long queueId : List.copyOf(durable.keySet())) {
            LongStream.Builder ids = LongStream.builder();
            Objects.requireNonNull(durable.get(queueId)).forEach(ids);
            settle(queueId, ids.build().filter(lost).toArray());
        }
        for (Branch branch : branches.values()) {
            branch.sends().stream()
                    .mapToLong(Branch.Send::messageId)
                    .filter(lost)
                    .forEach(messages::release);
            branch.sends().removeIf(send -> lost.test(send.messageId()));
        }
    }

    /** Hands the durable state to the core. */
    public void replay(Recovery recovery, MessageReader reader) throws IOException {
        recovery.highestId(highestId);
        for (Definition definition : definitions.values()) {
            recovery.definition(new LogRecord.Define(
                    definition.id(), definition.kind(), Attributes.decode(definition.attributes())));
        }
        marks.values().forEach(recovery::mark);
        for (Map.Entry<Long, Branch> branch : branches.entrySet()) {
            recovery.branch(describe(branch.getKey(), branch.getValue(), reader));
        }
        durable.forEach((queueId, queue) -> queue.forEach(id -> recovery.entry(queueId, queue.describe(stored(id)))));
    }

    private LogRecord.Prepare describe(long branchId, Branch branch, MessageReader reader) throws IOException {
        List<Message> sent = reader.read(
                branch.sends().stream().map(send -> stored(send.messageId())).toList());
        List<LogRecord.Enqueue> sends = IntStream.range(0, sent.size())
                .mapToObj(i ->
                        new LogRecord.Enqueue(sent.get(i), branch.sends().get(i).queueIds()))
                .toList();
        return new LogRecord.Prepare(
                branchId, Attributes.decode(branch.attributes()), sends, List.copyOf(branch.receipts()));
    }

    private StoredMessage stored(long id) {
        return Objects.requireNonNull(messages.find(id));
    }

    void undefine(long id) {
        definitions.remove(id);
        dropQueue(durable, id);
        dropQueue(spilled, id);
    }

    void enqueue(StoredMessage message, long[] queueIds) {
        int added = 0;
        for (long queueId : queueIds) {
            boolean isNew =
                    durable.computeIfAbsent(queueId, id -> new QueueEntries()).add(message.id());
            added += isNew && !remove(spilled, queueId, message.id()) ? 1 : 0;
        }
        if (added > 0) {
            messages.put(message, added);
        }
    }

    void spill(long queueId, StoredMessage message) {
        QueueEntries queue = durable.get(queueId);
        if ((queue == null || !queue.contains(message.id()))
                && spilled.computeIfAbsent(queueId, id -> new QueueEntries()).add(message.id())) {
            messages.put(message, 1);
        }
    }

    void settle(long queueId, long[] messageIds) {
        for (long id : messageIds) {
            if (remove(durable, queueId, id) || remove(spilled, queueId, id)) {
                messages.release(id);
            }
        }
    }

    void resolve(long branchId, boolean commit) {
        Branch branch = branches.remove(branchId);
        if (branch == null) {
            return;
        }
        for (Branch.Send send : branch.sends()) {
            if (commit) {
                enqueue(
                        stored(send.messageId()),
                        Arrays.stream(send.queueIds())
                                .filter(definitions::containsKey)
                                .toArray());
            }
            messages.release(send.messageId());
        }
        if (commit) {
            branch.receipts().forEach(receipt -> settle(receipt.queueId(), receipt.messageIds()));
        }
    }

    private static boolean remove(Map<Long, QueueEntries> queues, long queueId, long messageId) {
        QueueEntries queue = queues.get(queueId);
        if (queue == null || !queue.remove(messageId)) {
            return false;
        }
        if (queue.size() == 0) {
            queues.remove(queueId);
        }
        return true;
    }

    private void dropQueue(Map<Long, QueueEntries> queues, long queueId) {
        QueueEntries queue = queues.remove(queueId);
        if (queue != null) {
            queue.forEach(messages::release);
        }
    }
}
