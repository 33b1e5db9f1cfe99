package io.turnout.broker.internal.store;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.state.Checkpoint;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class LogFuzz {
    static Stream<byte[]> logs() throws IOException {
        long queue = Samples.QUEUE;
        LogRecord.Settle settle = new LogRecord.Settle(queue, new long[] {21});
        UUID key = new UUID(1, 1);
        return Stream.of(
                ForgedLog.encode(List.of(Samples.enqueue(21, 3))),
                ForgedLog.encode(List.of(Samples.enqueue(21, 300), new LogRecord.Delivered(queue, new long[] {21}))),
                ForgedLog.encode(List.of(
                        new LogRecord.Define(queue, "queue", Map.of("name", "q")),
                        Samples.enqueue(21, 3),
                        new LogRecord.Returned(queue, 21, 1, true, 5),
                        new LogRecord.Prepare(23, Map.of("n", 1), List.of(Samples.enqueue(22, 3)), List.of(settle)),
                        new LogRecord.Resolve(23, true))),
                ForgedLog.encode(List.of(
                        new LogRecord.Spill(queue, Samples.message(21, 3)),
                        settle,
                        new LogRecord.Mark(key, 1, 0, 9),
                        new LogRecord.Unmark(key),
                        new LogRecord.Undefine(queue))));
    }

    @MethodSource("logs")
    @FuzzTest
    void aLogIsRefusedInWordsOrHoldsTheSameAfterACheckpoint(byte[] records) throws IOException {
        Disk disk = ForgedLog.holding(records);
        List<Object> first;
        try {
            first = recoverAndCheckpoint(disk);
        } catch (IOException refused) {
            assertThat(refused.getMessage(), containsString("The data folder"));
            return;
        }
        assertThat(recoverAndCheckpoint(disk), is(first));
    }

    private static List<Object> recoverAndCheckpoint(Disk disk) throws IOException {
        Store store = Store.open(disk, () -> ForgedLog.IDENTITY);
        RecoveredState state = new RecoveredState();
        store.state().replay(state, store.reader());
        List<List<Object>> messages = store
                .reader()
                .read(Arrays.stream(state.messageIds())
                        .mapToObj(store.state().messages()::find)
                        .toList())
                .stream()
                .map(Samples::value)
                .toList();
        new Checkpoint(store.identity(), store.log().end(), store.state()).write(disk);
        return List.of(
                state.highestId,
                state.definitions.size(),
                state.marks,
                state.branches.keySet(),
                state.entries,
                messages);
    }
}
