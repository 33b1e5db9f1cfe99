package io.turnout.broker.internal.core.queue;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Entries whose messages are in the log, squeezed to about four bytes each as variable-length numbers. */
final class PackedEntries {
    private static final int MAX_ENTRY_BYTES = 20;
    private static final int DURABLE = 1;
    private static final int REDELIVERED = 2;
    private static final int FLAG_BITS = 2;

    private PackedEntries() {}

    /** The entries are in ID order. */
    static byte[] pack(List<Entry> entries) {
        ByteBuffer out = ByteBuffer.allocate(entries.size() * MAX_ENTRY_BYTES);
        long previousId = 0;
        for (Entry entry : entries) {
            int flags = (entry.isDurable() ? DURABLE : 0) | (entry.redelivered ? REDELIVERED : 0);
            put(out, entry.id - previousId);
            put(out, entry.bodyBytes);
            put(out, ((long) entry.failures << FLAG_BITS) | flags);
            previousId = entry.id;
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    static List<Entry> unpack(byte[] packed, int priority) {
        List<Entry> entries = new ArrayList<>();
        ByteBuffer in = ByteBuffer.wrap(packed);
        long id = 0;
        while (in.hasRemaining()) {
            id += take(in);
            int bodyBytes = (int) take(in);
            long history = take(in);
            Entry.Storage storage = (history & DURABLE) != 0 ? Entry.Storage.DURABLE : Entry.Storage.SPILLED;
            Entry entry = new Entry(id, priority, bodyBytes, storage);
            entry.redelivered = (history & REDELIVERED) != 0;
            entry.failures = (int) (history >>> FLAG_BITS);
            entries.add(entry);
        }
        return entries;
    }

    private static void put(ByteBuffer out, long value) {
        long rest = value;
        while (rest >= 0x80) {
            out.put((byte) (rest | 0x80));
            rest >>>= 7;
        }
        out.put((byte) rest);
    }

    private static long take(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
