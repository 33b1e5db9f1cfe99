package io.turnout.broker.internal.store.disk;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Unbuffered streams over a file, from its start. Closing a stream leaves the file open. */
public final class DiskStreams {
    private DiskStreams() {}

    public static InputStream reading(DiskFile file) {
        return new InputStream() {
            private long offset;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] bytes, int from, int length) throws IOException {
                ByteBuffer target = ByteBuffer.wrap(bytes, from, length);
                file.read(target, offset);
                int count = target.position() - from;
                offset += count;
                return count == 0 && length > 0 ? -1 : count;
            }
        };
    }

    public static OutputStream writing(DiskFile file) {
        return new OutputStream() {
            private long offset;

            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                file.write(ByteBuffer.wrap(bytes, from, length), offset);
                offset += length;
            }
        };
    }
}
