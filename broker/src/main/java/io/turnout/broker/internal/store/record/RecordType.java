package io.turnout.broker.internal.store.record;

import org.jspecify.annotations.Nullable;

/** The kinds of record in the log. A tag is never reused. */
public enum RecordType {
    DEFINE(1),
    UNDEFINE(2),
    MESSAGE(3),
    ENQUEUE(4),
    SPILL(5),
    SETTLE(6),
    DELIVERED(7),
    RETURNED(8),
    PREPARE(9),
    BRANCH_SEND(10),
    BRANCH_RECEIPT(11),
    RESOLVE(12),
    MARK(13),
    UNMARK(14),
    APPLIED(15);

    /** The tag and the length that start every record. */
    public static final int FRAME_BYTES = 5;

    private static final @Nullable RecordType[] BY_TAG = new RecordType[256];

    static {
        for (RecordType type : values()) {
            BY_TAG[type.tag] = type;
        }
    }

    private final int tag;

    RecordType(int tag) {
        this.tag = tag;
    }

    public static @Nullable RecordType ofTag(byte tag) {
        return BY_TAG[Byte.toUnsignedInt(tag)];
    }

    int tag() {
        return tag;
    }
}
