package io.turnout.broker.internal.store.log;

import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads forward through a segment in large pieces. */
final class SegmentWindow implements Closeable {
    private final DiskFile file;
    private final ByteBuffer buffer;
    private final long size;
    private long start;

    SegmentWindow(Disk disk, long segment, long size, int batchBytes) throws IOException {
        this.buffer = ByteBuffer.allocate((int) Math.min(size, batchBytes)).limit(0);
        this.file = disk.openToRead(Segments.name(segment));
        this.size = size;
    }

    long size() {
        return size;
    }

    /** At most a batch of bytes, fewer at the end of the file, valid until the next call. Offsets never go back. */
    ByteBuffer view(long offset, int length) throws IOException {
        if (offset + length > start + buffer.limit() && start + buffer.limit() < size) {
            buffer.position((int) Math.min(offset - start, buffer.limit())).compact();
            start = offset;
            file.read(buffer, start + buffer.position());
            buffer.flip();
        }
        int at = (int) Math.min(offset - start, buffer.limit());
        return buffer.slice(at, Math.min(length, buffer.limit() - at));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
