package io.turnout.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Ports that a broker keeps from one life to the next. */
public final class FixedPorts {
    private static final Set<Integer> GIVEN = ConcurrentHashMap.newKeySet();

    private FixedPorts() {}

    /** Below the range that the system hands out, so that no other socket is given it between two lives. */
    public static int next() {
        // Test JVMs that run side by side mostly draw from ranges of their own.
        int first = 20_000 + (int) (ProcessHandle.current().pid() % 20) * 500;
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(first, first + 500);
            try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                if (GIVEN.add(probe.getLocalPort())) {
                    return port;
                }
            } catch (BindException taken) {
                // Another will do.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
