package io.turnout.broker.internal.connection;

import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.core.queue.Queue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets fast consumers catch up with a faster publisher. Publishing is the cheaper half of the work, so unchecked it
 * takes the processor from delivery and builds a backlog that slows both. A consumer that is slow for its own reasons
 * does not catch up in time, and is then left to spill.
 */
public final class Pacer {
    private static final long TOLERATED_BACKLOG = 1024;
    private static final long PATIENCE_MILLIS = 20;
    private static final int MISSES_BEFORE_REST = 4;
    private static final long REST_MILLIS = 1000;

    private final Timers timers;
    private final Runnable onResume;
    private @Nullable Queue laggard;
    private long backlogAtLastPass;
    private long published;
    private long waitedMillis;
    private int misses;
    private boolean resting;
    private Timers.@Nullable Timer timer;

    /** The task runs when a publisher that was told to wait should ask again. */
    public Pacer(Timers timers, Runnable onResume) {
        this.timers = timers;
        this.onResume = onResume;
    }

    public void published(List<Queue> queues) {
        published++;
        for (int i = 0; i < queues.size(); i++) {
            Queue queue = queues.get(i);
            if (queue.messageCount() > backlog() && queue.consumerCount() > 0) {
                laggard = queue;
            }
        }
    }

    /** Whether the publisher may go on, which it may once the backlog is a little smaller than it was last time. */
    public boolean mayPass() {
        if (resting) {
            return pass();
        }
        if (backlog() <= Math.max(TOLERATED_BACKLOG, backlogAtLastPass - published / 8)) {
            misses = 0;
            return pass();
        }
        if (waitedMillis >= PATIENCE_MILLIS) {
            resting = ++misses >= MISSES_BEFORE_REST;
            if (resting) {
                startTimer(REST_MILLIS);
            }
            return pass();
        }
        if (timer == null) {
            startTimer(1);
        }
        return false;
    }

    public void stop() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    private long backlog() {
        return laggard == null ? 0 : laggard.messageCount();
    }

    private boolean pass() {
        backlogAtLastPass = backlog();
        laggard = null;
        published = 0;
        waitedMillis = 0;
        return true;
    }

    private void startTimer(long millis) {
        stop();
        timer = timers.after(millis, () -> {
            timer = null;
            waitedMillis++;
            misses = resting ? 0 : misses;
            resting = false;
            onResume.run();
        });
    }
}
