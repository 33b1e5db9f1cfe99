package io.turnout.cluster.internal.link;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A tunnel for one thread that may wait. It carries notes, and then perhaps a stream of bytes in each direction. */
public final class Conduit implements Tunnel.Listener, Closeable {
    private static final int PIECE_BYTES = 64 << 10;

    /** Serves one conduit, on a thread of its own. */
    public interface Handler {
        void serve(Conduit conduit) throws IOException;
    }

    private final Tunnel tunnel;
    private final Queue<byte[]> pieces = new ArrayDeque<>();
    private boolean ended;
    private @Nullable String fault;

    public Conduit(Tunnel tunnel) {
        this.tunnel = tunnel;
    }

    public void send(Object note) throws IOException {
        write(Notes.write(note));
    }

    public <T> T receive(Class<T> type) throws IOException {
        byte[] note = take();
        if (note == null) {
            throw new EOFException("the other node said no more");
        }
        return Notes.read(note, type);
    }

    /** The rest of what arrives. It throws, and does not just end, if the other end has failed. */
    public InputStream input() {
        return new InputStream() {
            private ByteBuffer piece = ByteBuffer.allocate(0);

            @Override
            public int read() throws IOException {
                return fill() ? Byte.toUnsignedInt(piece.get()) : -1;
            }

            @Override
            public int read(byte[] into, int from, int most) throws IOException {
                if (most > 0 && !fill()) {
                    return -1;
                }
                int count = Math.min(most, piece.remaining());
                piece.get(into, from, count);
                return count;
            }

            private boolean fill() throws IOException {
                while (!piece.hasRemaining()) {
                    byte[] next = take();
                    if (next == null) {
                        return false;
                    }
                    piece = ByteBuffer.wrap(next);
                }
                return true;
            }
        };
    }

    /** The caller flushes it. */
    public OutputStream output() {
        return new BufferedOutputStream(
                new OutputStream() {
                    @Override
                    public void write(int one) throws IOException {
                        Conduit.this.write(new byte[] {(byte) one});
                    }

                    @Override
                    public void write(byte[] bytes, int from, int length) throws IOException {
                        for (int done = 0; done < length; done += PIECE_BYTES) {
                            Conduit.this.write(Arrays.copyOfRange(
                                    bytes, from + done, from + Math.min(done + PIECE_BYTES, length)));
                        }
                    }
                },
                PIECE_BYTES);
    }

    public void finish() {
        tunnel.finish();
    }

    @Override
    public void close() {
        tunnel.abort("closed");
    }

    @Override
    public synchronized void received(byte[] piece) {
        pieces.add(piece);
        notifyAll();
    }

    @Override
    public synchronized void writable() {
        notifyAll();
    }

    @Override
    public synchronized void ended(@Nullable String why) {
        ended = true;
        fault = why;
        notifyAll();
    }

    private void write(byte[] piece) throws IOException {
        synchronized (this) {
            while (fault == null && !tunnel.isWritable()) {
                pause();
            }
            checkFault();
        }
        tunnel.send(piece);
    }

    private byte @Nullable [] take() throws IOException {
        byte[] piece;
        synchronized (this) {
            while (pieces.isEmpty() && !ended) {
                pause();
            }
            piece = pieces.poll();
            if (piece == null) {
                checkFault();
            }
        }
        tunnel.readOn();
        return piece;
    }

    private synchronized void checkFault() throws IOException {
        if (fault != null) {
            throw new IOException(fault);
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Each caller loops.
    private synchronized void pause() throws InterruptedIOException {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for another node");
        }
    }
}
