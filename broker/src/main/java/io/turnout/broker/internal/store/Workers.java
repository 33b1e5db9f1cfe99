package io.turnout.broker.internal.store;

import io.turnout.broker.internal.store.disk.Disk;
import java.io.IOException;
import java.io.SyncFailedException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs slow work away from the writer, and brings each outcome back to it. */
final class Workers {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);

    private final SteppedJournal.Threads threads;
    private final Queue<Task> outcomes = new ConcurrentLinkedQueue<>();
    private volatile boolean stopped;

    Workers(SteppedJournal.Threads threads) {
        this.threads = threads;
    }

    /** Tasks run in order, and one that fails stops the store. */
    void read(Task task) {
        submit(threads.reader(), task);
    }

    /** Tasks run in order, and one that fails stops the store. */
    void maintain(Task task) {
        submit(threads.maintainer(), task);
    }

    /** Writes a file that the log can do without for now. Of its failures, only a sync's stops the store. */
    void attempt(Disk disk, String draft, Task task, Task otherwise) {
        maintain(() -> {
            try {
                task.run();
            } catch (SyncFailedException e) {
                throw e;
            } catch (IOException e) {
                LOG.warn("Housekeeping in {} failed and will be tried again: {}", disk, e.toString());
                disk.delete(draft);
                onWriter(otherwise);
            }
        });
    }

    void onWriter(Task outcome) {
        outcomes.add(outcome);
        threads.wakeWriter().run();
    }

    /** For the writer to call. What arrives meanwhile waits a turn, so that compaction cannot hold up commits. */
    void runOutcomes() throws IOException {
        for (int left = outcomes.size(); left > 0; left--) {
            outcomes.remove().run();
        }
    }

    /** Skips the tasks that have not begun. */
    void stop() {
        stopped = true;
    }

    private void submit(Executor worker, Task task) {
        worker.execute(() -> {
            try {
                if (!stopped) {
                    task.run();
                }
            } catch (IOException | RuntimeException | Error e) {
                onWriter(() -> {
                    throw e;
                });
            }
        });
    }

    interface Task {
        void run() throws IOException;
    }
}
