package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.connection.ReadValve;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.internal.amqp.ConnectionMethod;

/** Stops reading from a plain AMQP connection that publishes during an alarm, until the alarm clears. */
final class PublishBlock implements Runnable {
    private final Connection connection;
    private final MemoryBudget memory;
    private boolean blocked;

    PublishBlock(Connection connection, MemoryBudget memory) {
        this.connection = connection;
        this.memory = memory;
    }

    boolean isBlocked() {
        return blocked;
    }

    void published() {
        String alarm = memory.alarm();
        if (alarm != null && !blocked) {
            memory.watch(this);
            set(true, new ConnectionMethod.Blocked(alarm));
        }
    }

    @Override
    public void run() {
        if (memory.alarm() == null) {
            stop();
            set(false, new ConnectionMethod.Unblocked());
        }
    }

    void stop() {
        memory.unwatch(this);
    }

    private void set(boolean nowBlocked, ConnectionMethod notice) {
        blocked = nowBlocked;
        connection.valve().set(ReadValve.Reason.ALARM, nowBlocked);
        if (connection.clientHas("connection.blocked")) {
            connection.wire().send(0, notice);
        }
    }
}
