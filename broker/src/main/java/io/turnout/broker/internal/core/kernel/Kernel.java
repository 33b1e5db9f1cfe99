package io.turnout.broker.internal.core.kernel;

import io.turnout.broker.internal.core.index.Indexes;

/** The services of one core, handed to everything in it. */
public record Kernel(Limits limits, Timers timers, Agenda agenda, Log log, MemoryBudget memory, Indexes indexes) {
    public Kernel(Limits limits, Timers timers, Agenda agenda, Log log, MemoryBudget memory) {
        this(limits, timers, agenda, log, memory, new Indexes(memory, timers));
    }

    /** Runs the task, in a later turn, once all that is logged by the end of this one is synced. */
    public void afterSync(Runnable task) {
        log.requestSync();
        agenda.atEndOfTurn(() -> {
            if (log.isCommitted(log.awaitedPosition())) {
                agenda.later(task);
            } else {
                log.whenCommitted(task);
            }
        });
    }
}
