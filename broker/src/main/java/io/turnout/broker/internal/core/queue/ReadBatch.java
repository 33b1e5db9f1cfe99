package io.turnout.broker.internal.core.queue;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Entries whose messages are wanted soon. It has room for so many, and for no more bytes than memory can spare. */
final class ReadBatch {
    static final int MAX_ENTRIES = 1024;

    private static final long MAX_BYTES = 2 << 20;

    /** The first messages can be delivered while the rest are read. */
    private static final int ENTRIES_PER_READ = 256;

    private final Bodies bodies;
    private final List<Entry> missing = new ArrayList<>();
    private int entriesLeft;
    private long bytesLeft;
    private long lastId;

    ReadBatch(Bodies bodies, int entries) {
        this.bodies = bodies;
        this.entriesLeft = entries;
        this.bytesLeft = Math.min(MAX_BYTES, bodies.memory().limitBytes() / 8);
    }

    /** There is always room for one. */
    boolean hasRoom() {
        return entriesLeft > 0 && bytesLeft >= 0;
    }

    void add(Entry entry) {
        entriesLeft--;
        bytesLeft -= bodies.likelyFootprintOf(entry);
        lastId = entry.id;
        if (entry.isCold()) {
            missing.add(entry);
        }
    }

    /** Adds as many of the first entries as it has room for. */
    ReadBatch fillFrom(Stream<Entry> entries) {
        Iterator<Entry> each = entries.iterator();
        while (hasRoom() && each.hasNext()) {
            add(each.next());
        }
        return this;
    }

    long lastId() {
        return lastId;
    }

    /** Asks for those that are cold. The task runs after each answer, which may have left some for another time. */
    void read(Runnable whenLoaded) {
        for (int from = 0; from < missing.size(); from += ENTRIES_PER_READ) {
            bodies.load(missing.subList(from, Math.min(from + ENTRIES_PER_READ, missing.size())), whenLoaded);
        }
    }
}
