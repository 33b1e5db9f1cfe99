package io.turnout.broker.internal.store.log;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Cuts a stream of records into batches. A record is split only if no batch could hold it, and then it starts a batch
 * and fills each but its last, so that a reader can work out where its pieces are.
 */
public final class BatchBuilder {
    private final ByteBuffer buffer;
    private final Sink sink;
    private boolean spanning;

    public BatchBuilder(int batchBytes, Sink sink) {
        this.buffer = ByteBuffer.allocateDirect(batchBytes).position(BatchHeader.BYTES);
        this.sink = sink;
    }

    public boolean isEmpty() {
        return buffer.position() == BatchHeader.BYTES;
    }

    public void beginRecord(int recordBytes) throws IOException {
        if (recordBytes > buffer.remaining() && !isEmpty()) {
            emit(/* commits= */ false);
        }
    }

    public void put(byte[] bytes, int from, int length) throws IOException {
        int done = 0;
        while (done < length) {
            if (!buffer.hasRemaining()) {
                emit(/* commits= */ false);
            }
            int count = Math.min(length - done, buffer.remaining());
            buffer.put(bytes, from + done, count);
            done += count;
        }
    }

    /** Adds a payload that another builder of this size has cut. It is never split, so its records' pieces stay a batch apart. */
    public void putPayload(ByteBuffer payload) throws IOException {
        beginRecord(payload.remaining());
        buffer.put(payload);
    }

    /** Marks a point at which the log may end. Cutting at half full means that only large groups span batches. */
    public void endGroup() throws IOException {
        if (spanning || buffer.position() >= buffer.capacity() / 2) {
            emit(/* commits= */ true);
        }
    }

    /** Sends on what there is, even nothing. Only between groups. */
    public void cut() throws IOException {
        emit(/* commits= */ true);
    }

    private void emit(boolean commits) throws IOException {
        spanning = !commits;
        sink.accept(buffer.flip(), commits);
        buffer.clear().position(BatchHeader.BYTES);
    }

    public interface Sink {
        /** The buffer holds room for a header and then the payload, and is valid until this returns. */
        void accept(ByteBuffer batch, boolean commits) throws IOException;
    }
}
