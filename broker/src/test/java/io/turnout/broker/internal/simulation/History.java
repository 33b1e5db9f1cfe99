package io.turnout.broker.internal.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The changes that a client has asked for, and how many of them it has been promised. They come from one connection, so
 * a restart must show all the promised ones, then some of the rest in order, and each either whole or not at all.
 */
final class History {
    static final String LOSS = "the broker lost what it had confirmed, or recovered what no run of whole changes makes";

    private final List<Consumer<Model>> changes = new ArrayList<>();
    private final Model confirmed = new Model();
    private Model asked = new Model();
    private int confirmedChanges;

    /** The model with every change made, confirmed or not. */
    Model asked() {
        return asked;
    }

    /** Returns what to run when the broker confirms the change. */
    Runnable ask(Consumer<Model> change) {
        change.accept(asked);
        changes.add(change);
        int count = changes.size();
        return () -> {
            while (confirmedChanges < count) {
                confirmNext();
            }
        };
    }

    /** A delivery is a promise too: no consumer sees a persistent message that a crash could take back. */
    void confirmArrivalOf(Copy copy) {
        while (!confirmed.copies.contains(copy)) {
            confirmNext();
        }
    }

    void restartWith(Model.Durable found) {
        while (!confirmed.durable().equals(found)) {
            if (confirmedChanges == changes.size()) {
                throw new AssertionError(LOSS + "\nfound " + found + "\nasked " + asked.durable());
            }
            confirmNext();
        }
        changes.clear();
        confirmedChanges = 0;
        confirmed.restart();
        asked = confirmed.copy();
    }

    private void confirmNext() {
        changes.get(confirmedChanges++).accept(confirmed);
    }
}
