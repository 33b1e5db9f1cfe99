package io.turnout.management.internal.http;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The threads that answer requests. The JDK's server reads a request on one of them and would wait for ever, so a request
 * that has not logged in by its deadline is interrupted, which closes its socket. With all threads busy, a connection is closed.
 */
public final class Workers implements Executor {
    private static final int MAX_THREADS = 256;
    private static final long IDLE_SECONDS = 30;

    private final Duration patience;
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            0,
            MAX_THREADS,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            task -> new Thread(task, "turnout-http"));
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "turnout-http-timer"));
    private final Map<Thread, Future<?>> deadlines = new ConcurrentHashMap<>();

    public Workers(Duration patience) {
        this.patience = patience;
        timer.setRemoveOnCancelPolicy(true);
    }

    @Override
    public void execute(Runnable exchange) {
        threads.execute(() -> {
            Thread worker = Thread.currentThread();
            deadlines.put(worker, timer.schedule(worker::interrupt, patience.toMillis(), TimeUnit.MILLISECONDS));
            try {
                exchange.run();
            } finally {
                trustCurrent();
            }
        });
    }

    /** This thread's request may take as long as it needs. */
    void trustCurrent() {
        Future<?> deadline = deadlines.remove(Thread.currentThread());
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    public void stop() {
        threads.shutdownNow();
        timer.shutdownNow();
    }
}
