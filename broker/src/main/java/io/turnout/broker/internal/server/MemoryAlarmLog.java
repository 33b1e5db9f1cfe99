package io.turnout.broker.internal.server;

import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Kernel;
import java.util.function.Consumer;

/** Tells the operator of a memory alarm that lasts. Short ones are only publishers outrunning the disk. */
final class MemoryAlarmLog {
    private static final long LASTING_MILLIS = 2000;

    private final Kernel kernel;
    private final Consumer<String> log;
    private final Deadline lasting;
    private boolean reported;

    MemoryAlarmLog(Kernel kernel, Consumer<String> log) {
        this.kernel = kernel;
        this.log = log;
        this.lasting = new Deadline(kernel.timers(), this::report);
    }

    void alarmChanged() {
        if (!kernel.memory().isExhausted()) {
            lasting.clear();
            if (reported) {
                reported = false;
                log.accept("Memory alarm cleared");
            }
        } else if (!reported) {
            lasting.noLaterThan(kernel.timers().now() + LASTING_MILLIS);
        }
    }

    private void report() {
        reported = true;
        log.accept("Memory alarm raised: " + kernel.memory().usedBytes() + " bytes are in use, and memory is "
                + kernel.memory().limitBytes() + ". Publishers wait until there is room");
    }
}
