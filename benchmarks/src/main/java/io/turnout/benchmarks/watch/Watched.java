package io.turnout.benchmarks.watch;

import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Workload;
import jakarta.jms.JMSException;
import java.util.concurrent.TimeUnit;

/**
 * A workload that is watched in every other second of the window. Runs differ by more than the watching costs, and
 * neighbouring seconds do not. The figure is the percentage of the rate that is lost.
 */
final class Watched implements Workload {
    private final Workload workload;
    private final Runnable look;
    private final Tally watched = new Tally();
    private final Tally alone = new Tally();
    private volatile boolean measuring;

    Watched(Workload workload, Runnable look) {
        this.workload = workload;
        this.look = look;
    }

    @Override
    public void prepare(Load load) throws JMSException {
        workload.prepare(load);
        load.repeat(() -> {
            if (measuring) {
                watched.countSecond(load, look);
                alone.countSecond(load, () -> {});
            } else {
                new Tally().countSecond(load, look);
            }
        });
    }

    @Override
    public void windowOpened() {
        measuring = true;
    }

    @Override
    public double figure(double receivedPerSecond) {
        return 100 * (1 - watched.rate() / alone.rate());
    }

    private static final class Tally {
        private long messages;
        private long nanos;

        void countSecond(Load load, Runnable first) throws InterruptedException {
            long start = System.nanoTime();
            long before = load.receivedSoFar();
            first.run();
            TimeUnit.NANOSECONDS.sleep(start + TimeUnit.SECONDS.toNanos(1) - System.nanoTime());
            synchronized (this) {
                messages += load.receivedSoFar() - before;
                nanos += System.nanoTime() - start;
            }
        }

        synchronized double rate() {
            return (double) messages / nanos;
        }
    }
}
