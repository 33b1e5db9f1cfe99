package io.turnout.broker.internal.amqp10.session;

import io.turnout.broker.internal.connection.Pacer;
import io.turnout.broker.internal.connection.ReadValve;
import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Decides when a connection's links get more credit: not during an alarm, nor while its consumers are catching up.
 * Credit counts messages, so a link that turns to large ones can overdraw the bytes that it was meant for. During an
 * alarm such a connection is not read for a while, and then has its messages refused.
 */
final class PublishCredit implements Runnable {
    static final long MAX_WINDOW_BYTES = 2 << 20;
    static final long FIRST_GUESS_BYTES = 8 * 1024;
    private static final int MIN_MESSAGES = 4;
    private static final int MAX_MESSAGES = 2048;
    private static final long WINDOWS_PER_BUDGET = 128;

    private final Kernel kernel;
    private final MemoryBudget memory;
    private final ReadValve valve;
    private final Pacer pacer;
    private final Deadline patience;
    private final long windowBytes;
    private final Set<IncomingLink> waiting = new LinkedHashSet<>();
    private long bytesDuringAlarm;
    private boolean watching;
    private boolean refusing;

    PublishCredit(Kernel kernel, ReadValve valve) {
        this.kernel = kernel;
        this.memory = kernel.memory();
        this.valve = valve;
        this.pacer = new Pacer(kernel.timers(), this);
        this.patience = new Deadline(kernel.timers(), this::losePatience);
        this.windowBytes = Math.min(MAX_WINDOW_BYTES, kernel.limits().memoryBytes() / WINDOWS_PER_BUDGET);
    }

    static int messagesIn(long bytes, long typicalBytes) {
        return (int) Math.max(MIN_MESSAGES, Math.min(MAX_MESSAGES, bytes / Math.max(typicalBytes, 1)));
    }

    Pacer pacer() {
        return pacer;
    }

    void ask(IncomingLink link) {
        if (waiting.add(link)) {
            run();
        }
    }

    void forget(IncomingLink link) {
        waiting.remove(link);
    }

    /** Counts a message that has arrived, or refuses it. */
    void spend(int bytes) {
        String alarm = memory.alarm();
        if (alarm == null) {
            return;
        }
        if (refusing) {
            throw new AmqpException(ReplyCode.RESOURCE_ERROR, "the broker is " + alarm + "; try again");
        }
        watchAlarm();
        bytesDuringAlarm += bytes;
        if (bytesDuringAlarm > 2 * windowBytes) {
            valve.set(ReadValve.Reason.ALARM, true);
            patience.noLaterThan(kernel.timers().now() + kernel.limits().handshakeMillis());
        }
    }

    @Override
    public void run() {
        if (memory.alarm() != null) {
            watchAlarm();
            return;
        }
        if (watching) {
            forgetAlarm();
            valve.set(ReadValve.Reason.ALARM, false);
        }
        if (!waiting.isEmpty() && pacer.mayPass()) {
            waiting.forEach(link -> link.grant(windowBytes));
            waiting.clear();
        }
    }

    void stop() {
        forgetAlarm();
        pacer.stop();
    }

    private void watchAlarm() {
        if (!watching) {
            watching = true;
            memory.watch(this);
        }
    }

    private void forgetAlarm() {
        memory.unwatch(this);
        patience.clear();
        watching = false;
        refusing = false;
        bytesDuringAlarm = 0;
    }

    /** The connection must be read again, since its own consumers may be the ones to end the alarm. */
    private void losePatience() {
        refusing = true;
        valve.set(ReadValve.Reason.ALARM, false);
    }
}
