package io.turnout.broker.internal.store;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.journal.Recovery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a recovery reported, in a form that can be compared. */
public final class RecoveredState implements Recovery {
    final List<LogRecord.Define> definitions = new ArrayList<>();
    final Set<LogRecord.Mark> marks = new HashSet<>();
    final Map<Long, List<Object>> branches = new TreeMap<>();
    public final Map<Long, List<Entry>> entries = new TreeMap<>();
    long highestId;

    @Override
    public void highestId(long id) {
        highestId = id;
    }

    @Override
    public void definition(LogRecord.Define definition) {
        definitions.add(definition);
    }

    @Override
    public void mark(LogRecord.Mark mark) {
        marks.add(mark);
    }

    @Override
    public void branch(LogRecord.Prepare branch) {
        List<Object> parts = new ArrayList<>(List.of(branch.attributes()));
        branch.sends()
                .forEach(send -> parts.add(List.of(Samples.value(send.message()), Arrays.toString(send.queueIds()))));
        branch.receipts().forEach(receipt -> parts.add(receipt.queueId() + Arrays.toString(receipt.messageIds())));
        branches.put(branch.branchId(), parts);
    }

    @Override
    public void entry(long queueId, Entry entry) {
        entries.computeIfAbsent(queueId, id -> new ArrayList<>()).add(entry);
    }

    long[] messageIds() {
        return entries.values().stream()
                .flatMap(List::stream)
                .mapToLong(Entry::messageId)
                .toArray();
    }

    List<Object> value() {
        return List.of(highestId, definitions, marks, branches, entries);
    }
}
