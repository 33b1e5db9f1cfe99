package io.turnout.broker.internal.store.log;

import io.turnout.broker.internal.store.disk.Disk;
import java.io.IOException;

/** Bytes that had been synced are wrong or gone. */
public final class DamagedStoreException extends IOException {
    private static final long serialVersionUID = 1;

    private final String problem;

    public DamagedStoreException(Disk disk, String problem) {
        super("The data folder " + disk + " is damaged: " + problem
                + ". Restore a backup, or run `turnout store repair --data-dir " + disk
                + "`, which keeps a copy of what it cuts.");
        this.problem = problem;
    }

    /** What is wrong, without the folder or the advice. */
    public String problem() {
        return problem;
    }
}
