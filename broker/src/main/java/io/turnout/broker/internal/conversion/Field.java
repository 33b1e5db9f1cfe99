package io.turnout.broker.internal.conversion;

import java.util.List;
import java.util.Locale;

/** The fields of the header and properties sections, with the types that each may have besides null. */
enum Field {
    DURABLE(Section.HEADER, 0, Type.BOOLEAN),
    PRIORITY(Section.HEADER, 1, Type.UBYTE),
    TTL(Section.HEADER, 2, Type.UINT),
    FIRST_ACQUIRER(Section.HEADER, 3, Type.BOOLEAN),
    DELIVERY_COUNT(Section.HEADER, 4, Type.UINT),
    MESSAGE_ID(Section.PROPERTIES, 0, Type.STRING),
    USER_ID(Section.PROPERTIES, 1, Type.BINARY),
    TO(Section.PROPERTIES, 2, Type.STRING),
    SUBJECT(Section.PROPERTIES, 3, Type.STRING),
    REPLY_TO(Section.PROPERTIES, 4, Type.STRING),
    CORRELATION_ID(Section.PROPERTIES, 5, Type.STRING),
    CONTENT_TYPE(Section.PROPERTIES, 6, Type.SYMBOL),
    CONTENT_ENCODING(Section.PROPERTIES, 7, Type.SYMBOL),
    ABSOLUTE_EXPIRY_TIME(Section.PROPERTIES, 8, Type.TIMESTAMP),
    CREATION_TIME(Section.PROPERTIES, 9, Type.TIMESTAMP),
    GROUP_ID(Section.PROPERTIES, 10, Type.STRING),
    GROUP_SEQUENCE(Section.PROPERTIES, 11, Type.UINT),
    REPLY_TO_GROUP_ID(Section.PROPERTIES, 12, Type.STRING);

    static final List<Field> OF_HEADER = List.of(values()).subList(0, 5);
    static final List<Field> OF_PROPERTIES = List.of(values()).subList(5, 18);

    private final Section section;
    private final int index;
    private final Type type;

    Field(Section section, int index, Type type) {
        this.section = section;
        this.index = index;
        this.type = type;
    }

    Section section() {
        return section;
    }

    int index() {
        return index;
    }

    Type type() {
        return type;
    }

    boolean mayHold(Type actual) {
        boolean id = this == MESSAGE_ID || this == CORRELATION_ID;
        return actual == type
                || actual == Type.NULL
                || (id && (actual == Type.ULONG || actual == Type.UUID || actual == Type.BINARY));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
