package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.broker.internal.core.message.Message;
import java.util.Iterator;
import java.util.List;

/** Moves the messages of one queue's entries between memory and the log, and keeps the byte budget informed. */
final class Bodies {
    /** An entry that is out, with the objects that track it. */
    private static final int OUT_ENTRY_BYTES = 160;

    private final Kernel kernel;
    private final MemoryBudget memory;
    private final long queueId;
    private boolean spilled;

    /** The most that a message has taken besides its body, which is all that an entry knows the size of. */
    private long largestHeadBytes;

    Bodies(Kernel kernel, long queueId) {
        this.kernel = kernel;
        this.memory = kernel.memory();
        this.queueId = queueId;
    }

    Kernel kernel() {
        return kernel;
    }

    MemoryBudget memory() {
        return memory;
    }

    boolean hasEverSpilled() {
        return spilled;
    }

    long likelyFootprintOf(Entry entry) {
        return entry.bodyBytes + largestHeadBytes;
    }

    void attach(Entry entry, Message message) {
        entry.message = message;
        largestHeadBytes = Math.max(largestHeadBytes, message.footprintBytes() - entry.bodyBytes);
        memory.hold(message);
        if (entry.place == Entry.Place.OUT) {
            memory.pin(message.footprintBytes());
        }
    }

    void move(Entry entry, Entry.Place place) {
        if (place == Entry.Place.GONE) {
            detach(entry);
        }
        int change = (place == Entry.Place.OUT ? 1 : 0) - (entry.place == Entry.Place.OUT ? 1 : 0);
        memory.charge((long) change * OUT_ENTRY_BYTES);
        if (entry.message != null) {
            memory.pin(change * entry.message.footprintBytes());
        }
        entry.place = place;
    }

    /** Drops the message from memory, writing it to the log first if it is not there. */
    void evict(Entry entry) {
        if (entry.storage == Entry.Storage.MEMORY) {
            kernel.log().append(new LogRecord.Spill(queueId, entry.message()));
            entry.storage = Entry.Storage.SPILLED;
            spilled = true;
        }
        detach(entry);
    }

    /** Evicts an entry that is out, if too many such are in memory. */
    void relieve(Entry entry) {
        if (entry.place == Entry.Place.OUT && memory.hasTooMuchPinned()) {
            evict(entry);
        }
    }

    /** Reads the entries' messages, then runs the task. It must rouse the dispatcher, as others may wait for them too. */
    void load(List<Entry> entries, Runnable whenLoaded) {
        long[] ids = new long[entries.size()];
        long bytes = 0;
        for (int i = 0; i < ids.length; i++) {
            bytes += entries.get(i).bodyBytes;
            ids[i] = entries.get(i).id;
            entries.get(i).loading = true;
        }
        kernel.log().read(ids, bytes, messages -> {
            fill(entries, messages.iterator());
            whenLoaded.run();
        });
    }

    private void fill(List<Entry> entries, Iterator<Message> messages) {
        Message next = messages.hasNext() ? messages.next() : null;
        for (Entry entry : entries) {
            entry.loading = false;
            if (next != null && next.id() == entry.id) {
                if (entry.place != Entry.Place.GONE && entry.message == null) {
                    attach(entry, next);
                }
                next = messages.hasNext() ? messages.next() : null;
            }
        }
    }

    private void detach(Entry entry) {
        Message message = entry.message;
        if (message != null) {
            entry.message = null;
            memory.release(message);
            if (entry.place == Entry.Place.OUT) {
                memory.pin(-message.footprintBytes());
            }
        }
    }
}
