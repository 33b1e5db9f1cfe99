package io.turnout.broker.internal.store;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.journal.Recovery;
import io.turnout.broker.internal.core.message.Handling;
import io.turnout.broker.internal.core.message.Message;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;

/** What the records mean, written as plainly as possible. */
final class PlainModel {
    final NavigableMap<Long, LogRecord.Define> definitions = new TreeMap<>();
    final NavigableMap<Long, LogRecord.Prepare> branches = new TreeMap<>();
    final NavigableMap<Long, NavigableMap<Long, Held>> queues = new TreeMap<>();
    private final Map<UUID, LogRecord.Mark> marks = new HashMap<>();
    private long highestId;

    PlainModel copy() {
        PlainModel copy = new PlainModel();
        copy.definitions.putAll(definitions);
        copy.branches.putAll(branches);
        queues.forEach((id, entries) -> copy.queue(id).putAll(entries));
        copy.marks.putAll(marks);
        copy.highestId = highestId;
        return copy;
    }

    void restart() {
        queues.values().forEach(entries -> entries.values().removeIf(held -> !held.durable()));
    }

    /** Every message that an entry or a branch refers to. */
    NavigableMap<Long, Message> messages() {
        NavigableMap<Long, Message> all = new TreeMap<>();
        queues.values().forEach(entries -> entries.forEach((id, held) -> all.put(id, held.message())));
        branches.values()
                .forEach(branch ->
                        branch.sends().forEach(send -> all.put(send.message().id(), send.message())));
        return all;
    }

    void apply(LogRecord record) {
        if (record instanceof LogRecord.Define define) {
            definitions.put(name(define.id()), define);
        } else if (record instanceof LogRecord.Undefine undefine) {
            definitions.remove(name(undefine.id()));
            queues.remove(undefine.id());
        } else if (record instanceof LogRecord.Enqueue enqueue) {
            for (long queueId : enqueue.queueIds()) {
                queue(queueId).put(name(enqueue.message().id()), new Held(enqueue.message(), true, 0, false, 0));
            }
        } else if (record instanceof LogRecord.Spill spill) {
            queue(spill.queueId())
                    .putIfAbsent(name(spill.message().id()), new Held(spill.message(), false, 0, false, 0));
        } else if (record instanceof LogRecord.Settle settle) {
            Map<Long, Held> entries = queue(settle.queueId());
            Arrays.stream(settle.messageIds()).forEach(id -> entries.remove(name(id)));
        } else if (record instanceof LogRecord.Delivered delivered) {
            Map<Long, Held> entries = queue(delivered.queueId());
            for (long id : delivered.messageIds()) {
                entries.computeIfPresent(name(id), (same, held) -> held.with(held.failures(), true, held.notBefore()));
            }
        } else if (record instanceof LogRecord.Returned back) {
            queue(back.queueId())
                    .computeIfPresent(
                            name(back.messageId()),
                            (same, held) -> held.with(back.failures(), back.redelivered(), back.notBeforeMillis()));
        } else if (record instanceof LogRecord.Prepare prepare) {
            branches.put(name(prepare.branchId()), prepare);
            prepare.sends().forEach(send -> name(send.message().id()));
        } else if (record instanceof LogRecord.Resolve resolve) {
            LogRecord.Prepare branch = branches.remove(name(resolve.branchId()));
            if (branch != null && resolve.commit()) {
                commit(branch);
            }
        } else if (record instanceof LogRecord.Mark mark) {
            marks.put(mark.key(), mark);
        } else {
            marks.remove(((LogRecord.Unmark) record).key());
        }
    }

    private void commit(LogRecord.Prepare branch) {
        for (LogRecord.Enqueue send : branch.sends()) {
            apply(new LogRecord.Enqueue(
                    send.message(),
                    Arrays.stream(send.queueIds())
                            .filter(definitions::containsKey)
                            .toArray()));
        }
        branch.receipts().forEach(this::apply);
    }

    /** What a store that holds this must recover. */
    RecoveredState expectedRecovery() {
        RecoveredState expected = new RecoveredState();
        expected.highestId(highestId);
        definitions.values().forEach(expected::definition);
        marks.values().forEach(expected::mark);
        branches.values().forEach(expected::branch);
        queues.forEach((queueId, entries) ->
                entries.values().stream().filter(Held::durable).forEach(held -> expected.entry(queueId, held.entry())));
        return expected;
    }

    private NavigableMap<Long, Held> queue(long id) {
        return queues.computeIfAbsent(name(id), same -> new TreeMap<>());
    }

    private long name(long id) {
        highestId = Math.max(highestId, id);
        return id;
    }

    record Held(Message message, boolean durable, int failures, boolean redelivered, long notBefore) {
        Held with(int newFailures, boolean newRedelivered, long newNotBefore) {
            return new Held(message, durable, newFailures, newRedelivered, newNotBefore);
        }

        Recovery.Entry entry() {
            Handling handling = message.handling();
            long later = Math.max(handling.deliverAtMillis(), notBefore);
            return new Recovery.Entry(
                    message.id(), handling.rank(), message.content().body().length, later, failures, redelivered);
        }
    }
}
