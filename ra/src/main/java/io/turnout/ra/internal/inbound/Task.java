package io.turnout.ra.internal.inbound;

import jakarta.resource.spi.work.Work;

/** Work that is short, and so has nothing to do when it is asked to stop. */
record Task(Runnable action) implements Work {
    @Override
    public void run() {
        action.run();
    }

    @Override
    public void release() {}
}
