package io.turnout.broker.internal.store;

import io.turnout.broker.internal.store.disk.Disk;
import java.io.IOException;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches free space. Producers stop at the reserve, so that settlements, checkpoints and compaction can use it. */
final class DiskAlarm {
    private static final Logger LOG = LoggerFactory.getLogger(DiskAlarm.class);

    private final Disk disk;
    private final long reserveBytes;
    private final Consumer<Boolean> changed;
    private long usableBytes;
    private boolean raised;

    DiskAlarm(Disk disk, long reserveBytes, Consumer<Boolean> changed) {
        this.disk = disk;
        this.reserveBytes = reserveBytes;
        this.changed = changed;
    }

    void check() throws IOException {
        usableBytes = disk.usableBytes();
        // The margin keeps the alarm from flapping.
        boolean low = spareBytes() < (raised ? reserveBytes / 16 : 0);
        if (low != raised) {
            raised = low;
            LOG.warn(
                    "Disk alarm {}: {} has {} bytes free, and publishers wait below disk-reserve ({} bytes)",
                    low ? "raised" : "cleared",
                    disk,
                    usableBytes,
                    reserveBytes);
            changed.accept(low);
        }
    }

    boolean isRaised() {
        return raised;
    }

    long usableBytes() {
        return usableBytes;
    }

    /** Free space above the reserve. */
    long spareBytes() {
        return usableBytes - reserveBytes;
    }
}
