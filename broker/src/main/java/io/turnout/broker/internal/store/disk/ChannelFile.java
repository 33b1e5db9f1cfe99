package io.turnout.broker.internal.store.disk;

import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A real file that interrupts cannot break. An interrupt closes a {@link FileChannel}, so a read or write is repeated on
 * a new one. A sync must never be repeated, so it goes through an {@link AsynchronousFileChannel}, whose {@code force}
 * runs on the calling thread and ignores interrupts.
 */
final class ChannelFile implements DiskFile {
    /** The JDK copies a heap buffer through a direct one of the same size, and keeps that for the thread. */
    private static final int MAX_TRANSFER_BYTES = 1 << 20;

    private final Path path;
    private final OpenOption[] options;
    private final AsynchronousFileChannel control;
    private @Nullable FileChannel data;

    ChannelFile(Path path, OpenOption... options) throws IOException {
        this.path = path;
        this.options = options;
        this.control = AsynchronousFileChannel.open(path, options);
    }

    static void force(AsynchronousFileChannel channel, Path path) throws SyncFailedException {
        try {
            channel.force(false);
        } catch (IOException e) {
            SyncFailedException failure = new SyncFailedException("Could not sync " + path + ": " + e.getMessage());
            failure.initCause(e);
            throw failure;
        }
    }

    @Override
    public void read(ByteBuffer target, long offset) throws IOException {
        transfer(target, offset, FileChannel::read, "read ");
    }

    @Override
    public void write(ByteBuffer source, long offset) throws IOException {
        transfer(source, offset, FileChannel::write, "write ");
    }

    private void transfer(ByteBuffer buffer, long offset, Transfer transfer, String verb) throws IOException {
        boolean interrupted = false;
        long origin = offset - buffer.position();
        try {
            while (buffer.hasRemaining()) {
                interrupted |= Thread.interrupted();
                int at = buffer.position();
                int count = attempt(
                        transfer, buffer.slice(at, Math.min(buffer.remaining(), MAX_TRANSFER_BYTES)), origin + at);
                if (count < 0) {
                    return;
                }
                buffer.position(at + count);
            }
        } catch (IOException e) {
            throw new IOException("Could not " + verb + path + ": " + e.getMessage(), e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private int attempt(Transfer transfer, ByteBuffer piece, long offset) throws IOException {
        if (data == null) {
            data = FileChannel.open(path, options);
        }
        try {
            return transfer.run(data, piece, offset);
        } catch (ClosedByInterruptException e) {
            data = null;
            return 0;
        }
    }

    @Override
    public long size() throws IOException {
        return control.size();
    }

    @Override
    public void truncate(long size) throws IOException {
        control.truncate(size);
    }

    @Override
    public void sync() throws IOException {
        force(control, path);
    }

    @Override
    public void close() throws IOException {
        try (control) {
            if (data != null) {
                data.close();
            }
        }
    }

    private interface Transfer {
        int run(FileChannel channel, ByteBuffer buffer, long offset) throws IOException;
    }
}
