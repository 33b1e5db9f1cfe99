package io.turnout.jms.internal.session;

import org.jspecify.annotations.Nullable;

/** Lends a pooled thread the class loader of the application whose code it runs. */
public final class ContextLoader {
    private ContextLoader() {}

    public static void run(@Nullable ClassLoader loader, Runnable task) {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            task.run();
        } finally {
            thread.setContextClassLoader(own);
        }
    }
}
