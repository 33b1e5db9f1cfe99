package io.turnout.broker.internal.store.log;

import io.turnout.broker.internal.store.disk.Disk;
import java.io.IOException;

/** The folder holds something that only a later release understands. */
public final class NewerFormatException extends IOException {
    private static final long serialVersionUID = 1;

    public NewerFormatException(Disk disk, String finding) {
        super("The data folder " + disk + " was written by a newer Turnout: " + finding
                + ", and this release reads format " + StoreIdentity.FORMAT_VERSION
                + ". Nothing was changed. Use the newer release.");
    }
}
