package io.turnout.broker.internal.transport;

import io.netty.buffer.ByteBuf;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Log;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A connection's output, which leaves in order, once a turn. Output that speaks of durable state waits here until the
 * log has committed that state, and so no confirm, reply or delivery can run ahead of the disk.
 */
public final class Outbox {
    private static final int FIRST_CHUNK_BYTES = 2048;
    private static final int CHUNK_BYTES = 64 * 1024;
    private static final int CONGESTED_BYTES = 1024 * 1024;

    /** A client that leaves so many bytes of replies unread is not read either. */
    private static final int MAX_UNREAD_REPLY_BYTES = 4 * 1024 * 1024;

    private final Transport transport;
    private final Kernel kernel;
    private final Runnable onRelief;
    private final Runnable endTurn = this::endTurn;
    private final Runnable sendCommitted = this::sendCommitted;
    private final List<ByteBuf> filled = new ArrayList<>();
    private final Queue<Held> held = new ArrayDeque<>(2);
    private @Nullable ByteBuf current;
    private long waitingBytes;
    private long unreadReplyBytes;
    private boolean scheduled;
    private boolean needsSync;
    private boolean reliefWanted;
    private boolean closing;
    private boolean discarded;

    /** The task runs when congestion that a caller has seen is over. */
    public Outbox(Transport transport, Kernel kernel, Runnable onRelief) {
        this.transport = transport;
        this.kernel = kernel;
        this.onRelief = onRelief;
    }

    /** A buffer to append whole frames to, with room for about so many bytes. */
    public ByteBuf buffer(int expectedBytes) {
        schedule();
        if (current != null && current.writableBytes() >= expectedBytes) {
            return current;
        }
        int size = current == null ? FIRST_CHUNK_BYTES : CHUNK_BYTES;
        seal();
        current = transport.allocator().ioBuffer(Math.max(size, expectedBytes));
        return current;
    }

    /** Holds this turn's output until everything logged in this turn, or before it, is committed. */
    public void afterSync() {
        needsSync = true;
        kernel.log().requestSync();
    }

    /** Whether deliveries should wait. */
    public boolean isCongested() {
        boolean congested = waitingBytes > CONGESTED_BYTES || !transport.isWritable();
        reliefWanted |= congested;
        return congested;
    }

    public boolean isIgnoredByClient() {
        return unreadReplyBytes > MAX_UNREAD_REPLY_BYTES;
    }

    /** The transport has caught up. */
    public void writable() {
        unreadReplyBytes = 0;
        onRelief.run();
    }

    public void closeWhenSent() {
        closing = true;
        schedule();
    }

    /** The transport is gone. */
    public void discard() {
        discarded = true;
        schedule();
    }

    private void schedule() {
        if (!scheduled) {
            scheduled = true;
            kernel.agenda().atEndOfTurn(endTurn);
        }
    }

    private void seal() {
        if (current != null) {
            filled.add(current);
            waitingBytes += current.readableBytes();
            current = null;
        }
    }

    private void endTurn() {
        Log log = kernel.log();
        long position = needsSync ? log.awaitedPosition() : 0;
        scheduled = false;
        needsSync = false;
        seal();
        for (ByteBuf bytes : filled) {
            held.add(new Held(position, bytes));
        }
        filled.clear();
        if (!log.isCommitted(position)) {
            log.whenCommitted(sendCommitted);
        }
        sendCommitted();
    }

    private void sendCommitted() {
        boolean ignored = !transport.isWritable();
        boolean wrote = false;
        while (!held.isEmpty()
                && (discarded || kernel.log().isCommitted(held.element().position()))) {
            ByteBuf bytes = held.remove().bytes();
            waitingBytes -= bytes.readableBytes();
            unreadReplyBytes += ignored ? Math.min(bytes.capacity(), CHUNK_BYTES) : 0;
            if (discarded) {
                bytes.release();
            } else {
                transport.write(bytes);
                wrote = true;
            }
        }
        if (closing && held.isEmpty() && !scheduled && !discarded) {
            transport.closeAfterWrites();
        } else if (wrote) {
            transport.flush();
        }
        if (reliefWanted && !isCongested()) {
            reliefWanted = false;
            onRelief.run();
        }
    }

    private record Held(long position, ByteBuf bytes) {}
}
