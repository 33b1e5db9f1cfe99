package io.turnout.broker.internal.store.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Keeps a folder to one store. On POSIX systems a process loses its lock when it closes any channel to that file, so a
 * second store in this JVM must be turned away before it opens the real lock. The gate does that: other processes may
 * share it, but the JVM refuses a second lock on it, whichever class loader asks.
 */
final class FolderLock {
    private FolderLock() {}

    static Closeable acquire(Path folder) throws IOException {
        Closeable gate = claim(folder, "gate.lock", /* shared= */ true);
        try {
            Closeable lock = claim(folder, "store.lock", /* shared= */ false);
            return () -> {
                try (gate) {
                    lock.close();
                }
            };
        } catch (IOException e) {
            gate.close();
            throw e;
        }
    }

    private static Closeable claim(Path folder, String name, boolean shared) throws IOException {
        AsynchronousFileChannel channel = AsynchronousFileChannel.open(
                folder.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        FileLock lock = null;
        try {
            lock = channel.tryLock(0, Long.MAX_VALUE, shared);
        } catch (OverlappingFileLockException e) {
            throw inUse(folder, "another broker in this JVM");
        } finally {
            if (lock == null) {
                channel.close();
            }
        }
        if (lock == null) {
            throw inUse(folder, "another process, probably a running broker");
        }
        return lock.acquiredBy();
    }

    private static IOException inUse(Path folder, String holder) {
        return new IOException("The data folder " + folder + " is locked: it is in use by " + holder
                + ". Stop that one, or choose another folder.");
    }
}
