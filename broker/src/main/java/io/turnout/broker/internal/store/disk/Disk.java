package io.turnout.broker.internal.store.disk;

import java.io.Closeable;
import java.io.IOException;
import java.util.Set;

/** One flat folder. Its {@code toString} names it in messages to users. */
public interface Disk {
    /** Claims the folder until the result is closed, or says who else has it. */
    Closeable lock() throws IOException;

    Set<String> list() throws IOException;

    /** Opens an empty file for writing, in place of any with that name. */
    DiskFile create(String name) throws IOException;

    DiskFile openToWrite(String name) throws IOException;

    DiskFile openToRead(String name) throws IOException;

    /** Atomically gives a file another name, in place of any that has it. */
    void rename(String from, String to) throws IOException;

    /** Removes the file, if it is there. */
    void delete(String name) throws IOException;

    /** Makes earlier creations, renamings and deletions survive a power cut, or throws {@link java.io.SyncFailedException}. */
    void syncFolder() throws IOException;

    long usableBytes() throws IOException;
}
