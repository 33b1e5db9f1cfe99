package io.turnout.broker.internal.store;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.record.StoredMessage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records that make no sense although their checksums are right. */
class MalformedRecordTest {
    private static final long ID = 21;

    @ParameterizedTest
    @CsvSource({
        "9, -1", // A negative ID.
        "17, -1", // A negative body size.
        "17, 1000" // A body larger than its record.
    })
    void aMessageThatCannotBeIndexedIsRefusedAtTheStart(int at, int value) throws IOException {
        assertRefusedAtTheStart(forge(Samples.enqueue(ID, 3), at, value));
    }

    @Test
    void attributesThatAreNoTablesAreRefusedAtTheStart() throws IOException {
        assertRefusedAtTheStart(forge(new LogRecord.Define(1, "queue", Map.of("name", "q")), 17, 1000));
    }

    @ParameterizedTest
    @CsvSource({
        "45, 9", // An unknown protocol.
        "49, 2147483647", // An exchange name longer than the record.
        "72, 2147483647" // More BCC keys than the record has room for.
    })
    void aMessageThatCannotBeParsedIsDamage(int at, int value) throws IOException {
        Disk disk = forge(Samples.enqueue(ID, 3), at, value);
        Store store = Store.open(disk, () -> ForgedLog.IDENTITY);
        List<StoredMessage> stored = List.of(store.state().messages().find(ID));

        assertThat(
                assertThrows(IOException.class, () -> store.reader().read(stored))
                        .getMessage(),
                containsString("is malformed"));
        assertThat(new Inspection(disk).lostMessages.toArray(), is(new long[] {ID}));
    }

    private static Disk forge(LogRecord record, int at, int value) throws IOException {
        byte[] bytes = ForgedLog.encode(List.of(record));
        ByteBuffer.wrap(bytes).putInt(at, value);
        return ForgedLog.holding(bytes);
    }

    private static void assertRefusedAtTheStart(Disk disk) {
        assertThat(
                assertThrows(IOException.class, () -> Store.open(disk, () -> ForgedLog.IDENTITY))
                        .getMessage(),
                containsString("holds a malformed record"));
    }
}
