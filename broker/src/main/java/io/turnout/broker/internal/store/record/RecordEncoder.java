package io.turnout.broker.internal.store.record;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.store.log.BatchBuilder;
import java.io.IOException;
import java.util.UUID;

/** Turns the core's records into batches. It needs no file and no state, so it can run apart from any store. */
public final class RecordEncoder {
    private static final int SCRATCH_BYTES = 16 << 10;
    private static final byte[] NO_BODY = {};

    private final BatchBuilder batches;
    private final ByteBuf scratch = Unpooled.buffer(SCRATCH_BYTES);

    public RecordEncoder(BatchBuilder batches) {
        this.batches = batches;
    }

    public void encode(LogRecord record) throws IOException {
        if (record instanceof LogRecord.Enqueue enqueue) {
            message(enqueue.message());
            Fields.writeIds(
                    begin(RecordType.ENQUEUE).writeLong(enqueue.message().id()), enqueue.queueIds());
        } else if (record instanceof LogRecord.Settle settle) {
            Fields.writeIds(begin(RecordType.SETTLE).writeLong(settle.queueId()), settle.messageIds());
        } else if (record instanceof LogRecord.Delivered delivered) {
            Fields.writeIds(begin(RecordType.DELIVERED).writeLong(delivered.queueId()), delivered.messageIds());
        } else if (record instanceof LogRecord.Mark mark) {
            begin(RecordType.MARK, mark.key())
                    .writeLong(mark.sequence())
                    .writeLong(mark.lastRefused())
                    .writeLong(mark.expiresAtMillis());
        } else if (record instanceof LogRecord.Spill spill) {
            message(spill.message());
            encodeWithoutMessage(spill);
            return;
        } else if (record instanceof LogRecord.Returned returned) {
            begin(RecordType.RETURNED)
                    .writeLong(returned.queueId())
                    .writeLong(returned.messageId())
                    .writeInt(returned.failures())
                    .writeBoolean(returned.redelivered())
                    .writeLong(returned.notBeforeMillis());
        } else if (record instanceof LogRecord.Define define) {
            Attributes.write(begin(RecordType.DEFINE).writeLong(define.id()), define.attributes());
            Fields.writeText(scratch, define.kind());
        } else if (record instanceof LogRecord.Undefine undefine) {
            begin(RecordType.UNDEFINE).writeLong(undefine.id());
        } else if (record instanceof LogRecord.Prepare prepare) {
            prepare(prepare);
            return;
        } else if (record instanceof LogRecord.Resolve resolve) {
            begin(RecordType.RESOLVE).writeLong(resolve.branchId()).writeBoolean(resolve.commit());
        } else {
            begin(RecordType.UNMARK, ((LogRecord.Unmark) record).key());
        }
        end(NO_BODY);
    }

    public void encode(AppliedEntry entry) throws IOException {
        begin(RecordType.APPLIED);
        end(entry.toBytes());
    }

    /** For a message that the log is known to hold at this point. */
    public void encodeWithoutMessage(LogRecord.Spill spill) throws IOException {
        begin(RecordType.SPILL)
                .writeLong(spill.queueId())
                .writeLong(spill.message().id());
        end(NO_BODY);
    }

    private void prepare(LogRecord.Prepare branch) throws IOException {
        Attributes.write(begin(RecordType.PREPARE).writeLong(branch.branchId()), branch.attributes());
        end(NO_BODY);
        for (LogRecord.Enqueue send : branch.sends()) {
            message(send.message());
            branchWork(RecordType.BRANCH_SEND, branch, send.message().id(), send.queueIds());
        }
        for (LogRecord.Settle receipt : branch.receipts()) {
            branchWork(RecordType.BRANCH_RECEIPT, branch, receipt.queueId(), receipt.messageIds());
        }
    }

    private void branchWork(RecordType type, LogRecord.Prepare branch, long id, long[] others) throws IOException {
        Fields.writeIds(begin(type).writeLong(branch.branchId()).writeLong(id), others);
        end(NO_BODY);
    }

    private void message(Message message) throws IOException {
        MessageCodec.writeHead(begin(RecordType.MESSAGE), message);
        end(message.content().body());
    }

    private ByteBuf begin(RecordType type, UUID key) {
        return begin(type).writeLong(key.getMostSignificantBits()).writeLong(key.getLeastSignificantBits());
    }

    private ByteBuf begin(RecordType type) {
        return scratch.clear().writeByte(type.tag()).writeInt(0);
    }

    private void end(byte[] body) throws IOException {
        int recordBytes = Math.addExact(scratch.writerIndex(), body.length);
        scratch.setInt(1, recordBytes - RecordType.FRAME_BYTES);
        batches.beginRecord(recordBytes);
        batches.put(scratch.array(), scratch.arrayOffset(), scratch.writerIndex());
        batches.put(body, 0, body.length);
        if (scratch.capacity() > SCRATCH_BYTES) {
            scratch.clear().capacity(SCRATCH_BYTES);
        }
    }
}
