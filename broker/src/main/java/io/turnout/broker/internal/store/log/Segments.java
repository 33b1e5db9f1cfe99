package io.turnout.broker.internal.store.log;

import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Names, lists and makes segment files. */
public final class Segments {
    private static final int DIGITS = 12;
    private static final String SUFFIX = ".log";
    private static final Pattern NAME = Pattern.compile("[0-9]{" + DIGITS + "}" + Pattern.quote(SUFFIX));
    /** Larger writes give the page cache larger pages, which makes every later small sync slower. */
    private static final int ZERO_BYTES = 64 << 10;
    /** A sync of the log may have to wait for these zeros, so few are ever unsynced. */
    private static final int SYNC_EVERY_BYTES = 2 << 20;

    private Segments() {}

    public static String name(long segment) {
        String digits = Long.toString(segment);
        return "0".repeat(DIGITS - digits.length()) + digits + SUFFIX;
    }

    public static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    /** The size of each segment in the folder, by number. */
    public static NavigableMap<Long, Long> sizes(Disk disk) throws IOException {
        NavigableMap<Long, Long> sizes = new TreeMap<>();
        for (String name : disk.list()) {
            if (isName(name)) {
                try (DiskFile file = disk.openToRead(name)) {
                    sizes.put(Long.parseLong(name, 0, DIGITS, 10), file.size());
                }
            }
        }
        return sizes;
    }

    /** The batches left in the file are harmless, since their sequences have passed. */
    public static void reuse(Disk disk, long deadSegment, long segment) throws IOException {
        disk.rename(name(deadSegment), name(segment));
        disk.syncFolder();
    }

    /** Writes real zeros, so that syncing a batch written over them touches no file-system metadata. */
    public static void prepare(Disk disk, long segment, long bytes) throws IOException {
        ByteBuffer zeros = ByteBuffer.allocateDirect((int) Math.min(bytes, ZERO_BYTES));
        try (DiskFile file = disk.create(name(segment))) {
            for (long offset = 0; offset < bytes; offset += ZERO_BYTES) {
                if (offset > 0 && offset % SYNC_EVERY_BYTES == 0) {
                    file.sync();
                }
                file.write(zeros.clear().limit((int) Math.min(ZERO_BYTES, bytes - offset)), offset);
            }
            file.sync();
        }
        disk.syncFolder();
    }
}
