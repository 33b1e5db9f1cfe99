package io.turnout.jms.internal.session;

import io.turnout.jms.internal.wire.Log;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Calls a session's completion listeners, one at a time and in the order of the sends. It has a thread apart from the
 * message listeners', because one of those may commit, and a commit waits for these.
 */
final class Completions {
    private final Object lock;
    private final Executor workers;
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private List<Pending> due = new ArrayList<>();
    private boolean running;
    private volatile @Nullable Thread thread;

    Completions(Object lock, Executor workers) {
        this.lock = lock;
        this.workers = workers;
    }

    /** With the lock held. */
    void add(Pending settled) {
        due.add(settled);
        if (!running) {
            running = true;
            workers.execute(() -> ContextLoader.run(loader, this::drain));
        }
    }

    /** With the lock held. */
    boolean isIdle() {
        return !running;
    }

    boolean isCallingThread() {
        return Thread.currentThread().equals(thread);
    }

    private void drain() {
        thread = Thread.currentThread();
        for (List<Pending> batch = next(); !batch.isEmpty(); batch = next()) {
            batch.forEach(Completions::tell);
        }
    }

    private List<Pending> next() {
        synchronized (lock) {
            if (due.isEmpty()) {
                thread = null;
                running = false;
                lock.notifyAll();
                return List.of();
            }
            List<Pending> batch = due;
            due = new ArrayList<>();
            return batch;
        }
    }

    private static void tell(Pending send) {
        Completion completion = send.completion;
        if (completion == null) {
            return;
        }
        try {
            if (send.failure == null) {
                completion.listener().onCompletion(completion.message());
            } else {
                completion.listener().onException(completion.message(), send.failure);
            }
        } catch (Throwable e) {
            Log.LISTENER.logger().log(Level.WARNING, "A CompletionListener threw an exception", e);
        }
    }
}
