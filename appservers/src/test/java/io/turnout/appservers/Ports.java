package io.turnout.appservers;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Loopback ports below the range that the system hands out, so that a process can have its own again after a kill. */
final class Ports {
    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(10_000, 19_000));

    private Ports() {}

    static int free() throws IOException {
        while (true) {
            try (ServerSocket probe = new ServerSocket(NEXT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
                return probe.getLocalPort();
            } catch (BindException taken) {
                // The next will do.
            }
        }
    }
}
