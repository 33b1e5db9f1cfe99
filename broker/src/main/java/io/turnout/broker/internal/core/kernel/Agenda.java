package io.turnout.broker.internal.core.kernel;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Work that a command causes but does not do itself. Putting it off keeps one queue from running inside another, lets
 * output be flushed once a turn, and lets a long job give way to other clients.
 */
public final class Agenda {
    private final Queue<Runnable> afterCommand = new ArrayDeque<>();
    private final Queue<Runnable> atEndOfTurn = new ArrayDeque<>();
    private final Queue<Runnable> later = new ArrayDeque<>();

    public void afterCommand(Runnable task) {
        afterCommand.add(task);
    }

    /** The task runs after the log has been flushed. What it appends waits for the next turn. */
    public void atEndOfTurn(Runnable task) {
        atEndOfTurn.add(task);
    }

    public void later(Runnable task) {
        later.add(task);
    }

    public void finishCommand() {
        for (Runnable task = afterCommand.poll(); task != null; task = afterCommand.poll()) {
            task.run();
        }
    }

    /** Runs what earlier turns left over, and all that it causes. */
    public void resume() {
        while (!later.isEmpty()) {
            afterCommand.add(later.remove());
        }
        finishCommand();
    }

    public void finishTurn() {
        for (int left = atEndOfTurn.size(); left > 0; left--) {
            atEndOfTurn.remove().run();
        }
    }

    public boolean isEmpty() {
        return afterCommand.isEmpty() && atEndOfTurn.isEmpty() && later.isEmpty();
    }
}
