package io.turnout.broker;

import com.sun.management.OperatingSystemMXBean;
import io.netty.util.internal.PlatformDependent;
import java.lang.management.ManagementFactory;

/** The defaults that follow from what the JVM has been given. */
final class Machine {
    private static final int CORES_FOR_ONE_LOOP = 4;
    private static final long TOTAL_BYTES = totalBytes();

    private Machine() {}

    static int ioThreads() {
        int cores = Runtime.getRuntime().availableProcessors();
        return cores <= CORES_FOR_ONE_LOOP ? 0 : Math.min(cores / 2, 8);
    }

    static long memoryBudgetBytes() {
        return memoryBudgetBytes(Runtime.getRuntime().maxMemory(), PlatformDependent.maxDirectMemory(), TOTAL_BYTES);
    }

    /** Sockets' buffers are direct, and take up to half the budget. */
    static long memoryBudgetBytes(long heapBytes, long directBytes, long totalBytes) {
        return Math.min(usable(heapBytes, totalBytes) / 5 * 2, directBytes);
    }

    static long objectMemoryBytes() {
        return usable(Runtime.getRuntime().maxMemory(), TOTAL_BYTES) / 2;
    }

    /** A heap may be set larger than there is memory for. */
    private static long usable(long heapBytes, long totalBytes) {
        return Math.min(heapBytes, totalBytes / 4 * 3);
    }

    /** In a container this is the container's limit. */
    private static long totalBytes() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean system
                ? system.getTotalMemorySize()
                : Long.MAX_VALUE;
    }
}
