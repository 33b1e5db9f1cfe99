package io.turnout.broker.internal.store.state;

import io.turnout.broker.internal.store.record.StoredMessage;
import java.util.Arrays;

/**
 * Up to 256 rows of the message index, in ID order. A page is open, as plain longs, only while rows are being added.
 * Sealed, it keeps each value as its distance from the column's least, in as few bits as the column needs, which for
 * messages that arrived together is four or five bytes a row. A row with no references is dead.
 */
final class IndexPage {
    static final int CAPACITY = 256;

    static final int ID = 0;
    static final int SEGMENT = 1;
    static final int OFFSET = 2;
    static final int HEAD_BYTES = 3;
    static final int BODY_BYTES = 4;
    static final int RANK = 5;
    static final int DELIVER_AT = 6;
    static final int REFERENCES = 7;

    private static final int COLUMNS = 8;

    // A sealed page is the columns' bases, their widths (a byte each), the row count, and then the bits, row by row.
    private static final int WIDTHS_AT = COLUMNS;
    private static final int COUNT_AT = WIDTHS_AT + 1;
    private static final int BITS_AT = COUNT_AT + 1;

    private long[] words;
    private boolean open;
    private boolean shared;
    private int count;
    private int live;
    private int rowBits;

    IndexPage() {
        words = new long[CAPACITY * COLUMNS];
        open = true;
    }

    IndexPage(long[] sealed) {
        words = sealed;
        count = (int) sealed[COUNT_AT];
        rowBits = bitsBefore(COLUMNS);
        for (int row = 0; row < count; row++) {
            live += isLive(row) ? 1 : 0;
        }
    }

    int count() {
        return count;
    }

    int live() {
        return live;
    }

    boolean isOpen() {
        return open;
    }

    boolean isLive(int row) {
        return get(row, REFERENCES) > 0;
    }

    boolean spans(long id) {
        return count > 0 && id >= get(0, ID) && id <= get(count - 1, ID);
    }

    /** The row with this ID, dead or alive, or minus one minus where it would go. */
    int search(long id) {
        if (count == 0 || id > get(count - 1, ID)) {
            return -count - 1;
        }
        // IDs are mostly consecutive, and no row can be further in than its distance from the first.
        int high = (int) Math.min(count - 1, Math.max(0, id - get(0, ID)));
        int low = 0;
        for (int row = high; low <= high; row = (low + high) >>> 1) {
            long found = get(row, ID);
            if (found == id) {
                return row;
            } else if (found < id) {
                low = row + 1;
            } else {
                high = row - 1;
            }
        }
        return -low - 1;
    }

    long get(int row, int column) {
        if (open) {
            return words[row * COLUMNS + column];
        }
        int width = width(column);
        if (width == 0) {
            return words[column];
        }
        int bit = row * rowBits + bitsBefore(column);
        int word = BITS_AT + (bit >>> 6);
        long value = words[word] >>> bit;
        if ((bit & 63) + width > Long.SIZE) {
            value |= words[word + 1] << -bit;
        }
        return words[column] + (value & mask(width));
    }

    StoredMessage message(int row) {
        int bodyBytes = (int) get(row, BODY_BYTES);
        return new StoredMessage(
                get(row, ID),
                get(row, SEGMENT),
                get(row, OFFSET),
                (int) get(row, HEAD_BYTES) + bodyBytes,
                bodyBytes,
                (int) get(row, RANK),
                get(row, DELIVER_AT));
    }

    /** Takes one reference from a live row, open or sealed, and says whether it was the last. */
    boolean release(int row) {
        long references = get(row, REFERENCES) - 1;
        if (open) {
            words[row * COLUMNS + REFERENCES] = references;
        } else {
            if (shared) {
                words = words.clone();
                shared = false;
            }
            pack(row * rowBits + bitsBefore(REFERENCES), width(REFERENCES), references);
        }
        live -= references == 0 ? 1 : 0;
        return references == 0;
    }

    /** Writes over a row of an open page. */
    void set(int row, StoredMessage message, long references) {
        int at = row * COLUMNS;
        live += words[at + REFERENCES] == 0 ? 1 : 0;
        words[at + ID] = message.id();
        words[at + SEGMENT] = message.segment();
        words[at + OFFSET] = message.offset();
        words[at + HEAD_BYTES] = message.headBytes();
        words[at + BODY_BYTES] = message.bodyBytes();
        words[at + RANK] = message.rank();
        words[at + DELIVER_AT] = message.deliverAtMillis();
        words[at + REFERENCES] = references;
    }

    /** Adds a row to an open page that has room. */
    void insert(int row, StoredMessage message, long references) {
        System.arraycopy(words, row * COLUMNS, words, (row + 1) * COLUMNS, (count++ - row) * COLUMNS);
        words[row * COLUMNS + REFERENCES] = 0;
        set(row, message, references);
    }

    /** Moves another page's live rows, from this one on, to the end of this open page. */
    void take(IndexPage other, int fromRow) {
        for (int row = fromRow; row < other.count; row++) {
            if (other.isLive(row)) {
                insert(count, other.message(row), other.get(row, REFERENCES));
                other.live--;
            }
        }
        other.count = fromRow;
    }

    /** Makes this an open page of just its live rows. */
    void open() {
        long[] plain = open ? words : new long[CAPACITY * COLUMNS];
        int kept = 0;
        for (int row = 0; row < count; row++) {
            if (isLive(row)) {
                for (int column = 0; column < COLUMNS; column++) {
                    plain[kept * COLUMNS + column] = get(row, column);
                }
                kept++;
            }
        }
        words = plain;
        count = kept;
        open = true;
        shared = false;
    }

    /** Packs the live rows of an open page. */
    void seal() {
        if (live < count) {
            open();
        }
        long[] plain = words;
        long[] header = new long[BITS_AT];
        header[COUNT_AT] = count;
        rowBits = 0;
        for (int column = 0; column < COLUMNS; column++) {
            // References count down to zero in place.
            long least = column == REFERENCES ? 0 : plain[column];
            long most = plain[column];
            for (int row = 0; row < count; row++) {
                least = Math.min(least, plain[row * COLUMNS + column]);
                most = Math.max(most, plain[row * COLUMNS + column]);
            }
            int width = Long.SIZE - Long.numberOfLeadingZeros(most - least);
            header[column] = least;
            header[WIDTHS_AT] |= (long) width << (column * Byte.SIZE);
            rowBits += width;
        }
        words = Arrays.copyOf(header, BITS_AT + (count * rowBits + Long.SIZE - 1) / Long.SIZE);
        open = false;
        for (int column = 0; column < COLUMNS; column++) {
            int width = width(column);
            int before = bitsBefore(column);
            for (int row = 0; width > 0 && row < count; row++) {
                pack(row * rowBits + before, width, plain[row * COLUMNS + column] - words[column]);
            }
        }
    }

    /** The words of a sealed page, which it will not change from now on. */
    long[] share() {
        shared = true;
        return words;
    }

    private void pack(int bit, int width, long value) {
        int word = BITS_AT + (bit >>> 6);
        words[word] = (words[word] & ~(mask(width) << bit)) | (value << bit);
        if ((bit & 63) + width > Long.SIZE) {
            words[word + 1] = (words[word + 1] & ~(mask(width) >>> -bit)) | (value >>> -bit);
        }
    }

    private int width(int column) {
        return (int) (words[WIDTHS_AT] >>> (column * Byte.SIZE)) & 0xff;
    }

    private int bitsBefore(int column) {
        int bits = 0;
        for (int earlier = 0; earlier < column; earlier++) {
            bits += width(earlier);
        }
        return bits;
    }

    private static long mask(int width) {
        return -1L >>> -width;
    }
}
