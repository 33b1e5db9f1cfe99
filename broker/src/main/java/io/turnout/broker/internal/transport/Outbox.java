package io.turnout.broker.internal.transport;

import io.netty.buffer.ByteBuf;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Log;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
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
    private final OutputBudget budget;
    private final Runnable onRelief;
    private final Consumer<String> onCutOff;
    private final Runnable endTurn = this::endTurn;
    private final Runnable sendCommitted = this::sendCommitted;
    private final List<Piece> filled = new ArrayList<>();
    private final Queue<Held> held = new ArrayDeque<>(2);
    private @Nullable ByteBuf current;
    private long heldThrough;
    private long waitingBytes;
    private long unreadReplyBytes;
    private long bufferBytes;
    private long countedBytes;
    private long lastUnsentBytes;
    private long movedAtMillis;
    private long keptMovedAtMillis;
    private int bodies;
    private int keptBodies;
    private boolean scheduled;
    private boolean needsSync;
    private boolean reliefWanted;
    private boolean closing;
    private boolean discarded;

    /**
     * @param onRelief runs when congestion that a caller has seen may be over
     * @param onCutOff is told why the connection must end, if its client has stopped reading
     */
    public Outbox(
            Transport transport, Kernel kernel, OutputBudget budget, Runnable onRelief, Consumer<String> onCutOff) {
        this.transport = transport;
        this.kernel = kernel;
        this.budget = budget;
        this.onRelief = onRelief;
        this.onCutOff = onCutOff;
    }

    /** A buffer to append whole frames to, with room for about so many bytes. */
    public ByteBuf buffer(int expectedBytes) {
        schedule();
        if (current != null && current.writableBytes() >= expectedBytes) {
            return current;
        }
        int size = current == null ? FIRST_CHUNK_BYTES : CHUNK_BYTES;
        seal();
        ByteBuf chunk = transport.allocate(Math.max(size, expectedBytes));
        current = chunk;
        recount();
        return chunk;
    }

    /** Appends a body to what has been written. */
    public void add(LargeBody body) {
        schedule();
        seal();
        filled.add(new Streamed(body));
        waitingBytes += body.bytes().length;
        bodies++;
        budget.hold(body.bytes());
    }

    /** Counts a body that is partly sent, and whose rest waits outside for the client's leave. */
    public void keep(byte[] body) {
        keptBodies++;
        budget.hold(body);
    }

    /** The client has given leave for some of a body that is, or is about to be, kept. */
    public void keptMoved() {
        keptMovedAtMillis = kernel.timers().elapsedMillis();
    }

    /** Undoes {@link #keep}. */
    public void letGo(byte[] body) {
        keptBodies--;
        budget.release(body);
    }

    /** Holds this turn's output, and all later output, until everything logged by the end of this turn is committed. */
    public void afterSync() {
        // Takes its place in line now, so that a confirm leaves before the deliveries that its message causes.
        schedule();
        needsSync = true;
        kernel.log().requestSync();
    }

    /** Whether deliveries should wait. */
    public boolean isCongested() {
        boolean congested = isBackedUp() || budget.holdsBackDeliveries(this, countedBytes);
        reliefWanted |= congested;
        return congested;
    }

    /** Whether a body of that size may be delivered. If not, the task runs when it is worth asking again. */
    public boolean hasRoomFor(int bodyBytes, Runnable retry) {
        return bodyBytes <= LargeBody.MIN_BYTES || budget.hasRoomForBody(retry);
    }

    public boolean isIgnoredByClient() {
        return unreadReplyBytes > MAX_UNREAD_REPLY_BYTES || budget.holdsBackRequests(this);
    }

    public void writable() {
        reliefWanted = true;
        movedAtMillis = kernel.timers().elapsedMillis();
        sendCommitted();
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

    /** Tells the budget what the buffers here and in the transport take. */
    void recount() {
        long unsent = discarded ? 0 : transport.unsentBytes();
        if (lastUnsentBytes == 0 || unsent < lastUnsentBytes) {
            movedAtMillis = kernel.timers().elapsedMillis();
        }
        long bytes = bufferBytes + unsent + (current == null ? 0 : current.capacity());
        budget.count(this, bytes - countedBytes, unsent - lastUnsentBytes, bytes > 0 || bodies > 0 || keptBodies > 0);
        countedBytes = bytes;
        lastUnsentBytes = unsent;
    }

    boolean holdsBody() {
        return bodies > 0;
    }

    boolean isIdle() {
        return lastUnsentBytes == 0;
    }

    boolean hasStalledFor(long millis) {
        return !isIdle() && kernel.timers().elapsedMillis() - movedAtMillis > millis;
    }

    boolean hasKeptStillFor(long millis) {
        return keptBodies > 0 && kernel.timers().elapsedMillis() - keptMovedAtMillis > millis;
    }

    void cutOff(String why) {
        onCutOff.accept(why);
    }

    /** What the budget has held back may now go on. */
    void retry() {
        sendCommitted();
        onRelief.run();
    }

    private boolean isBackedUp() {
        return waitingBytes > CONGESTED_BYTES || !transport.isWritable();
    }

    private void schedule() {
        if (!scheduled) {
            scheduled = true;
            kernel.agenda().atEndOfTurn(endTurn);
        }
    }

    private void seal() {
        if (current != null) {
            filled.add(new Chunk(current));
            waitingBytes += current.readableBytes();
            bufferBytes += current.capacity();
            unreadReplyBytes += transport.isWritable() ? 0 : Math.min(current.capacity(), CHUNK_BYTES);
            current = null;
        }
    }

    private void endTurn() {
        Log log = kernel.log();
        if (needsSync) {
            heldThrough = log.awaitedPosition();
            if (!log.isCommitted(heldThrough)) {
                log.whenCommitted(sendCommitted);
            }
        }
        scheduled = false;
        needsSync = false;
        seal();
        for (Piece piece : filled) {
            held.add(new Held(heldThrough, piece));
        }
        filled.clear();
        sendCommitted();
    }

    private void sendCommitted() {
        boolean wrote = false;
        while (!held.isEmpty()
                && (discarded || kernel.log().isCommitted(held.element().position()))) {
            wrote = !discarded;
            Piece piece = held.element().piece();
            if (piece instanceof Chunk chunk) {
                send(chunk.bytes());
            } else if (piece instanceof Streamed streamed && !stream(streamed.body())) {
                break;
            }
            held.remove();
        }
        if (closing && held.isEmpty() && !scheduled && !discarded) {
            transport.closeAfterWrites();
        } else if (wrote) {
            transport.flush();
        }
        recount();
        if (reliefWanted && !isBackedUp()) {
            reliefWanted = false;
            unreadReplyBytes = 0;
            onRelief.run();
        }
    }

    private void send(ByteBuf bytes) {
        waitingBytes -= bytes.readableBytes();
        bufferBytes -= bytes.capacity();
        if (discarded) {
            bytes.release();
        } else {
            transport.write(bytes);
        }
    }

    /** Writes as much as the transport takes, and says whether that was all. */
    private boolean stream(LargeBody body) {
        while (!discarded && body.hasNext()) {
            recount();
            if (!transport.isWritable() || budget.holdsBackBodyFrames(this, lastUnsentBytes)) {
                return false;
            }
            transport.write(body.next(transport));
        }
        waitingBytes -= body.bytes().length;
        bodies--;
        budget.release(body.bytes());
        return true;
    }

    private sealed interface Piece {}

    private record Chunk(ByteBuf bytes) implements Piece {}

    private record Streamed(LargeBody body) implements Piece {}

    private record Held(long position, Piece piece) {}
}
