package io.turnout.broker.internal.amqp091.jms;

import io.turnout.broker.internal.amqp091.wire.Wire;
import io.turnout.broker.internal.connection.Pacer;
import io.turnout.broker.internal.connection.ReadValve;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.internal.amqp.TurnoutMethod;
import java.util.Map;

/** The bytes that a JMS connection may publish. Withholding them stops its producers and leaves its socket open. */
final class PublishCredit implements Runnable {
    static final int MESSAGE_COST = 64;

    private static final long MAX_WINDOW_BYTES = 1 << 20;

    /** So many connections can spend their whole window at once and overshoot the budget by no more than its size. */
    private static final long WINDOWS_PER_BUDGET = 256;

    private final Wire wire;
    private final ReadValve valve;
    private final MemoryBudget memory;
    private final Pacer pacer;
    private final long window;
    private long credit;
    private boolean withheld;

    PublishCredit(Wire wire, ReadValve valve, Kernel kernel) {
        long budgetBytes = kernel.limits().memoryBytes();
        this.wire = wire;
        this.valve = valve;
        this.memory = kernel.memory();
        this.pacer = new Pacer(kernel.timers(), this);
        this.window = Math.min(MAX_WINDOW_BYTES, Math.max(budgetBytes / WINDOWS_PER_BUDGET, MESSAGE_COST));
    }

    /** The credit that a connection starts with. During an alarm that is none. */
    long open() {
        credit = memory.alarm() == null ? window : 0;
        run();
        return credit;
    }

    Pacer pacer() {
        return pacer;
    }

    void spend(long bytes) {
        boolean overdrawn = credit < -window;
        credit -= bytes;
        if (credit <= window - window / 4) {
            run();
            valve.set(ReadValve.Reason.ALARM, overdrawn && withheld);
        }
    }

    /** Tops the credit up, or starts waiting for the alarm to clear. */
    @Override
    public void run() {
        String alarm = memory.alarm();
        if (alarm != null) {
            if (!withheld) {
                withheld = true;
                memory.watch(this);
                wire.send(0, new TurnoutMethod.Notice("alarm", Map.of("reason", alarm)));
            }
            return;
        }
        if (withheld) {
            stop();
            valve.set(ReadValve.Reason.ALARM, false);
            wire.send(0, new TurnoutMethod.Notice("alarm", Map.of()));
        }
        if (credit < window && pacer.mayPass()) {
            wire.send(0, new TurnoutMethod.Notice("publish-credit", Map.of("bytes", window - credit)));
            credit = window;
        }
    }

    void stop() {
        withheld = false;
        pacer.stop();
        memory.unwatch(this);
    }
}
