package io.turnout.broker.internal.store.log;

import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.disk.DiskFile;
import io.turnout.broker.internal.store.disk.DiskStreams;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** A versioned file that ends in its checksum, and is only ever replaced whole. */
public final class CheckedFile {
    public static final String DRAFT = "draft.tmp";

    private static final long MAGIC = 0x5455524e4f55540aL;
    private static final int BUFFER_BYTES = 64 << 10;
    /** A sync of the log may have to wait for this file's dirty pages, so there are never many. */
    private static final int SYNC_EVERY_BYTES = 4 << 20;

    private CheckedFile() {}

    /** Returns the size of the file, which by then survives a power cut. */
    public static long write(Disk disk, String name, Writer content) throws IOException {
        long size;
        try (DiskFile file = disk.create(DRAFT)) {
            write(syncing(file), content);
            file.sync();
            size = file.size();
        }
        disk.rename(DRAFT, name);
        disk.syncFolder();
        return size;
    }

    /** Writes what such a file holds, and leaves the stream open. */
    public static void write(OutputStream target, Writer content) throws IOException {
        CRC32C checksum = new CRC32C();
        DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(new CheckedOutputStream(target, checksum), BUFFER_BYTES));
        out.writeLong(MAGIC);
        out.writeInt(StoreIdentity.FORMAT_VERSION);
        content.write(out);
        out.flush();
        out.writeInt((int) checksum.getValue());
        out.flush();
    }

    private static OutputStream syncing(DiskFile file) {
        return new FilterOutputStream(DiskStreams.writing(file)) {
            private long unsyncedBytes;

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                out.write(bytes, from, length);
                unsyncedBytes += length;
                if (unsyncedBytes >= SYNC_EVERY_BYTES) {
                    file.sync();
                    unsyncedBytes = 0;
                }
            }
        };
    }

    /** Checks the whole file before the reader sees any of it. */
    public static <T> T read(Disk disk, String name, Reader<T> content) throws IOException {
        if (!disk.list().contains(name)) {
            throw new DamagedStoreException(disk, "the file " + name + " is missing");
        }
        try (DiskFile file = disk.openToRead(name)) {
            DataInputStream in = new DataInputStream(new BufferedInputStream(DiskStreams.reading(file), BUFFER_BYTES));
            if (!matchesChecksum(file) || in.readLong() != MAGIC) {
                throw new DamagedStoreException(disk, "the file " + name + " fails its checksum");
            }
            int version = in.readInt();
            if (version != StoreIdentity.FORMAT_VERSION) {
                throw new NewerFormatException(disk, "the file " + name + " has format " + version);
            }
            return content.read(in);
        }
    }

    private static boolean matchesChecksum(DiskFile file) throws IOException {
        long remaining = file.size() - Integer.BYTES;
        if (remaining < Long.BYTES + Integer.BYTES) {
            return false;
        }
        DataInputStream in = new DataInputStream(DiskStreams.reading(file));
        CRC32C checksum = new CRC32C();
        byte[] piece = new byte[BUFFER_BYTES];
        while (remaining > 0) {
            int length = (int) Math.min(remaining, piece.length);
            in.readFully(piece, 0, length);
            checksum.update(piece, 0, length);
            remaining -= length;
        }
        return in.readInt() == (int) checksum.getValue();
    }

    public interface Writer {
        void write(DataOutput out) throws IOException;
    }

    public interface Reader<T> {
        T read(DataInput in) throws IOException;
    }
}
