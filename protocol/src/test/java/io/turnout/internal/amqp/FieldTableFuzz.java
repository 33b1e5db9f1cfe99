package io.turnout.internal.amqp;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class FieldTableFuzz {
    static final Map<String, Object> SAMPLE = Map.of(
            "text", "größe",
            "numbers", List.of((byte) 1, (short) 2, 3, 4L, 5f, 6d, new BigDecimal("7.5")),
            "nested", Map.of("flag", true, "bytes", new byte[] {1, 2}));

    static Stream<byte[]> entries() {
        byte[] table = FieldTables.encode(SAMPLE);
        return Stream.of(Arrays.copyOfRange(table, Integer.BYTES, table.length));
    }

    @MethodSource("entries")
    @FuzzTest
    void aTableIsRefusedOrMeansTheSameWhenWrittenAgain(byte[] entries) {
        Map<String, Object> table;
        try {
            table = FieldTables.decode(ByteBuffer.allocate(Integer.BYTES + entries.length)
                    .putInt(entries.length)
                    .put(entries)
                    .array());
        } catch (AmqpException refused) {
            return;
        }
        assertThat(
                FieldTables.canonical(FieldTables.decode(FieldTables.encode(table))), is(FieldTables.canonical(table)));
    }
}
