package io.turnout.jms.internal.wire;

import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.turnout.internal.amqp.Frames;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.Method;
import io.turnout.jms.internal.transport.Transport;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A connection's output. Threads encode straight into it, and the event loop writes whatever has gathered once per
 * turn. Before it is opened and after it is closed it drops what it is given.
 */
final class Outbox {
    private static final int SEND_OVERHEAD_BYTES = 64;
    private static final int FRAMING_BYTES = 640;
    private static final int SMALLEST_CHUNK_BYTES = 2048;
    private static final int LARGEST_CHUNK_BYTES = 64 << 10;

    private final EventLoop loop;
    private final Runnable flushTask = this::flush;
    private final Set<WireChannel> starved = new HashSet<>();
    private @Nullable Transport transport;
    private List<ByteBuf> chunks = new ArrayList<>();
    private @Nullable ByteBuf tail;
    private List<Runnable> beforeFlush = new ArrayList<>();
    private boolean flushScheduled;
    private boolean wroteSinceBeat;
    private int chunkBytes = SMALLEST_CHUNK_BYTES;
    private int frameMax;
    private long credit;

    Outbox(EventLoop loop) {
        this.loop = loop;
    }

    synchronized void open(Transport opened) {
        transport = opened;
        room(opened, 0).writeBytes(Frames.PROTOCOL_HEADER);
    }

    synchronized void frameMax(int bytes) {
        frameMax = bytes;
    }

    synchronized void method(int channel, Method method) {
        if (transport != null) {
            Frames.method(room(transport, FRAMING_BYTES), channel, method);
        }
    }

    /** Returns false, having written nothing, if there is no credit. The channel will then hear when there is. */
    synchronized boolean content(WireChannel channel, Method method, MessageProperties properties, byte[] body) {
        if (transport == null) {
            return false;
        }
        if (credit <= 0) {
            starved.add(channel);
            return false;
        }
        int size = properties.bytes().length + body.length;
        int framing = FRAMING_BYTES + (frameMax == 0 ? 0 : body.length / (frameMax / 2) * Frames.OVERHEAD);
        Frames.content(room(transport, size + framing), channel.number(), method, properties, body, frameMax);
        credit -= size + SEND_OVERHEAD_BYTES;
        return true;
    }

    /** Returns the channels that were waiting for credit. */
    synchronized List<WireChannel> grant(long bytes) {
        credit += bytes;
        List<WireChannel> waiting = List.copyOf(starved);
        starved.clear();
        return waiting;
    }

    /** Runs the task on the event loop, in time for what it writes to leave with the next flush. */
    synchronized void beforeNextFlush(Runnable task) {
        if (transport != null) {
            beforeFlush.add(task);
            scheduleFlush();
        }
    }

    synchronized void heartbeatIfQuiet() {
        if (transport != null && !wroteSinceBeat) {
            Frames.heartbeat(room(transport, Frames.OVERHEAD));
        }
        wroteSinceBeat = false;
    }

    private ByteBuf room(Transport via, int bytes) {
        if (tail == null || tail.writableBytes() < bytes) {
            if (tail != null) {
                chunkBytes = Math.min(LARGEST_CHUNK_BYTES, chunkBytes * 2);
            }
            tail = via.allocate(Math.max(bytes, chunkBytes));
            chunks.add(tail);
            scheduleFlush();
        }
        return tail;
    }

    private void scheduleFlush() {
        if (!flushScheduled) {
            flushScheduled = true;
            loop.execute(flushTask);
        }
    }

    /** On the event loop. */
    void flush() {
        takeTasks().forEach(Runnable::run);
        Transport via;
        List<ByteBuf> ready;
        synchronized (this) {
            flushScheduled = false;
            via = transport;
            if (!beforeFlush.isEmpty()) {
                scheduleFlush();
            }
            if (via == null || tail == null) {
                return;
            }
            if (chunks.size() == 1 && tail.readableBytes() < chunkBytes / 4) {
                chunkBytes = Math.max(SMALLEST_CHUNK_BYTES, chunkBytes / 2);
            }
            ready = chunks;
            chunks = new ArrayList<>();
            tail = null;
            wroteSinceBeat = true;
        }
        ready.forEach(via::write);
        via.flush();
    }

    private synchronized List<Runnable> takeTasks() {
        if (beforeFlush.isEmpty()) {
            return List.of();
        }
        List<Runnable> tasks = beforeFlush;
        beforeFlush = new ArrayList<>();
        return tasks;
    }

    /** On the event loop. */
    void close() {
        Transport open;
        synchronized (this) {
            open = transport;
            transport = null;
            chunks.forEach(ByteBuf::release);
            chunks.clear();
            tail = null;
            beforeFlush.clear();
        }
        if (open != null) {
            open.close();
        }
    }
}
