package io.turnout.broker.internal.server;

import io.netty.channel.EventLoop;
import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.kernel.Timers;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the core on an event loop. A turn is everything that the loop has ready, so under load one log batch and one
 * write per socket carry many commands, and no timer is needed to gather them.
 */
final class CoreLoop implements Executor {
    private final EventLoop loop;
    private final Core core;
    private final Timers timers;
    private final Consumer<Throwable> onFailure;
    private boolean inTurn;
    private @Nullable Future<?> alarmClock;
    private long alarmClockDeadline = Long.MAX_VALUE;

    /** A failure that the core has not caught may have left it in any state, so the broker must stop. */
    CoreLoop(EventLoop loop, Core core, Consumer<Throwable> onFailure) {
        this.loop = loop;
        this.core = core;
        this.timers = core.kernel().timers();
        this.onFailure = onFailure;
    }

    static void readClocks(Timers timers) {
        timers.setTime(System.currentTimeMillis(), elapsedMillis());
    }

    /** Queues the task for the core thread. Once the broker has stopped, it is dropped. */
    @Override
    public void execute(Runnable task) {
        submit(task);
    }

    /** Queues the task, and says whether the core was still there to take it. */
    boolean submit(Runnable task) {
        try {
            loop.execute(() -> run(task));
            return true;
        } catch (RejectedExecutionException stopped) {
            return false;
        }
    }

    boolean isCurrentThread() {
        return loop.inEventLoop();
    }

    /** Runs the task now. The caller is on the core thread, and not inside the core. */
    void run(Runnable task) {
        readClocks(timers);
        scheduleEndOfTurn();
        guarded(task);
        guarded(core.kernel().agenda()::finishCommand);
    }

    private void scheduleEndOfTurn() {
        if (!inTurn) {
            inTurn = true;
            loop.execute(() -> guarded(this::endTurn));
        }
    }

    private void endTurn() {
        inTurn = false;
        if (core.endTurn()) {
            // A scheduled task runs after the loop has polled its sockets; a queued one could keep it from them.
            wakeAt(elapsedMillis());
        } else {
            wakeAt(timers.nextDeadline());
        }
    }

    private void wakeAt(long deadline) {
        if (deadline >= alarmClockDeadline) {
            return;
        }
        if (alarmClock != null) {
            alarmClock.cancel(false);
        }
        alarmClockDeadline = deadline;
        alarmClock = loop.schedule(this::wake, deadline - elapsedMillis(), TimeUnit.MILLISECONDS);
    }

    private void wake() {
        alarmClock = null;
        alarmClockDeadline = Long.MAX_VALUE;
        readClocks(timers);
        scheduleEndOfTurn();
    }

    private void guarded(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error failure) {
            onFailure.accept(failure);
        }
    }

    private static long elapsedMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
