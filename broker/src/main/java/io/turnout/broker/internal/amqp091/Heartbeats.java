package io.turnout.broker.internal.amqp091;

import io.netty.buffer.ByteBuf;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.transport.Transport;
import io.turnout.internal.amqp.Frames;
import org.jspecify.annotations.Nullable;

/** Sends heartbeats on a quiet connection, and drops one that has been silent for two intervals. */
final class Heartbeats {
    private static final int SILENT_HALF_INTERVALS = 4;

    private final Connection connection;
    private final Transport transport;
    private final Timers timers;
    private Timers.@Nullable Timer timer;
    private long halfIntervalMillis;
    private int silentTicks;

    Heartbeats(Connection connection, Transport transport, Timers timers) {
        this.connection = connection;
        this.transport = transport;
        this.timers = timers;
    }

    void start(int intervalSeconds) {
        halfIntervalMillis = intervalSeconds * 500L;
        if (intervalSeconds > 0) {
            timer = timers.after(halfIntervalMillis, this::tick);
        }
    }

    void heard() {
        silentTicks = 0;
    }

    void stop() {
        if (timer != null) {
            timer.cancel();
        }
    }

    private void tick() {
        silentTicks = connection.valve().isShut() ? 0 : silentTicks + 1;
        if (silentTicks > SILENT_HALF_INTERVALS) {
            Connection.LOG.warn(
                    "Closing the connection from {}: missed heartbeats",
                    transport.peer().address());
            connection.drop();
            return;
        }
        if (!connection.wire().takeActivity() && transport.isWritable()) {
            // It goes round the outbox, so that a slow disk is not taken for a dead broker.
            ByteBuf frame = transport.allocator().ioBuffer(Frames.OVERHEAD);
            Frames.heartbeat(frame);
            transport.write(frame);
            transport.flush();
        }
        timer = timers.after(halfIntervalMillis, this::tick);
    }
}
