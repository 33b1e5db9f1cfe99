package io.turnout.broker.internal.store.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** An open file. No method is affected by a thread interrupt. */
public interface DiskFile extends Closeable {
    /** Fills the buffer, stopping short only at the end of the file. */
    void read(ByteBuffer target, long offset) throws IOException;

    /** Writes all that remains of the buffer. */
    void write(ByteBuffer source, long offset) throws IOException;

    long size() throws IOException;

    void truncate(long size) throws IOException;

    /** Makes the file's bytes and size survive a power cut, or throws {@link java.io.SyncFailedException}. */
    void sync() throws IOException;
}
