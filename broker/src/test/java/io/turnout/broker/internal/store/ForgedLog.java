package io.turnout.broker.internal.store;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.store.disk.SimulatedDisk;
import io.turnout.broker.internal.store.log.BatchBuilder;
import io.turnout.broker.internal.store.log.BatchHeader;
import io.turnout.broker.internal.store.log.LogAppender;
import io.turnout.broker.internal.store.log.StoreIdentity;
import io.turnout.broker.internal.store.record.RecordEncoder;
import io.turnout.broker.internal.store.record.RecordType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Logs whose checksums are right whatever their records say, so that bad records get as far as the parsers. */
final class ForgedLog {
    static final StoreIdentity IDENTITY = new StoreIdentity(new UUID(1, 2), 256);

    private ForgedLog() {}

    static byte[] encode(List<LogRecord> records) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BatchBuilder batches = new BatchBuilder(
                IDENTITY.batchBytes(),
                (batch, commits) -> Channels.newChannel(bytes).write(batch.position(BatchHeader.BYTES)));
        RecordEncoder encoder = new RecordEncoder(batches);
        for (LogRecord record : records) {
            encoder.encode(record);
        }
        batches.cut();
        return bytes.toByteArray();
    }

    /** A store whose log is these records, as one group. */
    static SimulatedDisk holding(byte[] records) throws IOException {
        SimulatedDisk disk = new SimulatedDisk(new Random(0));
        try (LogAppender log = Store.open(disk, () -> IDENTITY).log()) {
            BatchBuilder batches = new BatchBuilder(IDENTITY.batchBytes(), log::append);
            ByteBuffer in = ByteBuffer.wrap(records.clone());
            while (in.hasRemaining()) {
                int size = sealNextRecord(in.slice());
                batches.beginRecord(size);
                batches.put(in.array(), in.position(), size);
                in.position(in.position() + size);
            }
            batches.cut();
        }
        return disk;
    }

    /** Gives a message record its checksum. Returns the record's size, or all that remains if that makes no sense. */
    private static int sealNextRecord(ByteBuffer in) {
        int room = in.remaining() - RecordType.FRAME_BYTES;
        if (room < 0 || Integer.compareUnsigned(in.getInt(1), room) > 0) {
            return in.remaining();
        }
        ByteBuffer content = in.slice(RecordType.FRAME_BYTES, in.getInt(1));
        if (RecordType.ofTag(in.get(0)) == RecordType.MESSAGE && content.limit() >= Integer.BYTES) {
            content.putInt(0, BatchHeader.checksum(content.position(Integer.BYTES)));
        }
        return RecordType.FRAME_BYTES + content.limit();
    }
}
