package io.turnout.jms.internal.session;

import jakarta.jms.TransactionRolledBackException;
import org.jspecify.annotations.Nullable;

/**
 * Stops a thread whose XA branch was failed by another, as a transaction manager does at a timeout. The thread believes
 * that it is still in the branch, so what it sent would come twice, and what it received would be lost.
 */
final class BranchFence {
    private record Stranded(Thread thread, BranchId branch) {}

    private volatile @Nullable Stranded stranded;

    void raise(Thread thread, BranchId branch) {
        stranded = new Stranded(thread, branch);
    }

    void lower() {
        stranded = null;
    }

    void check() throws TransactionRolledBackException {
        Stranded now = stranded;
        if (now != null && now.thread().equals(Thread.currentThread())) {
            throw new TransactionRolledBackException("Branch " + now.branch() + " was rolled back while this thread was"
                    + " at work in it, probably at a timeout. Begin a new transaction");
        }
    }
}
