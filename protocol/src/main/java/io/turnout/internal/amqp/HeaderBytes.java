package io.turnout.internal.amqp;

import org.jspecify.annotations.Nullable;

/** A message's header entries, edited in wire form so that the untouched ones keep their type tags. */
final class HeaderBytes {
    private final ByteSink entries = new ByteSink(64);

    int size() {
        return entries.size();
    }

    void appendEntries(byte[] bytes, int from, int end) {
        entries.bytes(bytes, from, end - from);
    }

    void append(String name, @Nullable Object value) {
        int before = entries.size();
        try {
            FieldEncoder.entry(entries, name, value, 1);
        } catch (IllegalArgumentException e) {
            entries.remove(before, entries.size());
            throw e;
        }
    }

    /** Removes every entry of that name in one pass, since a peer may repeat a name any number of times. */
    void remove(String name) {
        byte[] bytes = entries.array();
        int end = entries.size();
        int match = FieldScanner.find(bytes, 0, end, name);
        int kept = match == FieldScanner.ABSENT ? end : match;
        while (match != FieldScanner.ABSENT) {
            int from = FieldScanner.entryEnd(bytes, match);
            match = FieldScanner.find(bytes, from, end, name);
            int length = (match == FieldScanner.ABSENT ? end : match) - from;
            System.arraycopy(bytes, from, bytes, kept, length);
            kept += length;
        }
        entries.remove(kept, end);
    }

    void clear() {
        entries.remove(0, entries.size());
    }

    void writeTable(ByteSink out) {
        out.int32(entries.size());
        out.bytes(entries.array(), 0, entries.size());
    }
}
