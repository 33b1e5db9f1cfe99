package io.turnout.ra.internal.inbound;

import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.work.WorkException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Runs a task later, on the server's timer and WorkManager. There is no timer thread until the first task. */
final class Scheduler {
    private static final Logger LOG = System.getLogger("io.turnout.ra");
    private static final long BUSY_MILLIS = 1000;

    private final BootstrapContext context;
    private @Nullable Timer timer;
    private boolean closed;

    Scheduler(BootstrapContext context) {
        this.context = context;
    }

    synchronized void schedule(Runnable task, long delayMillis) {
        if (closed) {
            return;
        }
        try {
            if (timer == null) {
                timer = context.createTimer();
            }
        } catch (UnavailableException e) {
            LOG.log(Level.ERROR, "The server has no timer for the adapter, so a bean cannot reconnect", e);
            return;
        }
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        try {
                            context.getWorkManager().scheduleWork(new Task(task));
                        } catch (WorkException | RuntimeException busy) {
                            schedule(task, BUSY_MILLIS);
                        }
                    }
                },
                delayMillis);
    }

    synchronized void close() {
        closed = true;
        if (timer != null) {
            timer.cancel();
        }
    }
}
