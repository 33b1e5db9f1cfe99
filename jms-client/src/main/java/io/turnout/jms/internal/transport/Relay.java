package io.turnout.jms.internal.transport;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs a burst of short tasks without waking a thread for each. While any task waits, one more thread is on its way, so
 * a task that blocks holds up no other.
 */
final class Relay implements Executor {
    private final Executor threads;
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean summoned = new AtomicBoolean();
    private final Runnable work = this::work;

    /** The executor must start whatever it is given at once. */
    Relay(Executor threads) {
        this.threads = threads;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        summon();
    }

    private void summon() {
        if (!tasks.isEmpty() && summoned.compareAndSet(false, true)) {
            try {
                threads.execute(work);
            } catch (OutOfMemoryError noThread) {
                summoned.set(false);
                throw noThread;
            }
        }
    }

    private void work() {
        summoned.set(false);
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            summon();
            task.run();
            Thread.interrupted();
        }
    }
}
