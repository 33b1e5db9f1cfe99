package io.turnout.broker.internal.conversion;

import org.jspecify.annotations.Nullable;

/** The sections of an AMQP 1.0 message, in the order in which they must come. */
enum Section {
    HEADER(0x70, "amqp:header:list", Type.LIST),
    DELIVERY_ANNOTATIONS(0x71, "amqp:delivery-annotations:map", Type.MAP),
    MESSAGE_ANNOTATIONS(0x72, "amqp:message-annotations:map", Type.MAP),
    PROPERTIES(0x73, "amqp:properties:list", Type.LIST),
    APPLICATION_PROPERTIES(0x74, "amqp:application-properties:map", Type.MAP),
    DATA(0x75, "amqp:data:binary", Type.BINARY),
    SEQUENCE(0x76, "amqp:amqp-sequence:list", Type.LIST),
    VALUE(0x77, "amqp:amqp-value:*", null),
    FOOTER(0x78, "amqp:footer:map", Type.MAP);

    private static final Section[] ALL = values();

    private final int code;
    private final String symbol;
    private final @Nullable Type type;

    Section(int code, String symbol, @Nullable Type type) {
        this.code = code;
        this.symbol = symbol;
        this.type = type;
    }

    static Section of(Value descriptor) {
        if (descriptor.type() == Type.ULONG) {
            long index = descriptor.integer() - HEADER.code;
            if (index >= 0 && index < ALL.length) {
                return ALL[(int) index];
            }
        } else if (descriptor.type() == Type.SYMBOL) {
            String name = descriptor.text();
            for (Section section : ALL) {
                if (section.symbol.equals(name)) {
                    return section;
                }
            }
        }
        throw Validator.malformed("a section has an unknown descriptor");
    }

    int code() {
        return code;
    }

    boolean isBody() {
        return this == DATA || this == SEQUENCE || this == VALUE;
    }

    boolean mayFollow(Section previous) {
        return (isBody() && previous.isBody()) ? (this == previous && this != VALUE) : compareTo(previous) > 0;
    }

    /** Some encoders write null for an empty map or body, and their decoders read it. */
    boolean mayHold(Value value) {
        return type == null || value.type() == type || (value.isNull() && (type == Type.MAP || isBody()));
    }

    @Override
    public String toString() {
        return symbol.substring(symbol.indexOf(':') + 1, symbol.lastIndexOf(':'));
    }
}
