package io.turnout.broker.internal.core.kernel;

import java.util.TreeSet;

/** The core's time, which is passed in, and the tasks that wait on it. Setting the wall clock moves no deadline. */
public final class Timers {
    /** Longer waits are cut to this, which keeps deadlines from overflowing. */
    private static final long MAX_DELAY_MILLIS = Long.MAX_VALUE / 4;

    private final TreeSet<Timer> pending = new TreeSet<>();
    private long wallMillis;
    private long elapsedMillis;
    private long created;

    public void setTime(long wallMillis, long elapsedMillis) {
        this.wallMillis = wallMillis;
        this.elapsedMillis = elapsedMillis;
    }

    /** Milliseconds since the epoch. */
    public long now() {
        return wallMillis;
    }

    /** For measuring waits, which the wall clock must not disturb. */
    public long elapsedMillis() {
        return elapsedMillis;
    }

    public Timer after(long delayMillis, Runnable task) {
        long delay = Math.min(Math.max(delayMillis, 1), MAX_DELAY_MILLIS);
        Timer timer = new Timer(elapsedMillis + delay, created++, task);
        pending.add(timer);
        return timer;
    }

    /** The elapsed time at which the first task is due, or {@link Long#MAX_VALUE}. */
    public long nextDeadline() {
        return pending.isEmpty() ? Long.MAX_VALUE : pending.first().deadline;
    }

    public void runDue() {
        while (nextDeadline() <= elapsedMillis) {
            Timer due = pending.first();
            due.cancel();
            due.task.run();
        }
    }

    /** One waiting task. */
    public final class Timer implements Comparable<Timer> {
        private final long deadline;
        private final long order;
        private final Runnable task;

        private Timer(long deadline, long order, Runnable task) {
            this.deadline = deadline;
            this.order = order;
            this.task = task;
        }

        public void cancel() {
            pending.remove(this);
        }

        @Override
        public int compareTo(Timer other) {
            return deadline != other.deadline
                    ? Long.compare(deadline, other.deadline)
                    : Long.compare(order, other.order);
        }
    }
}
