package io.turnout.internal.amqp;

/** The positions of the basic properties in a content header's list, and the flag that announces each. */
final class PropertyLayout {
    static final int CONTENT_TYPE = 0;
    static final int CONTENT_ENCODING = 1;
    static final int HEADERS = 2;
    static final int DELIVERY_MODE = 3;
    static final int PRIORITY = 4;
    static final int CORRELATION_ID = 5;
    static final int REPLY_TO = 6;
    static final int EXPIRATION = 7;
    static final int MESSAGE_ID = 8;
    static final int TIMESTAMP = 9;
    static final int TYPE = 10;
    static final int USER_ID = 11;
    static final int APP_ID = 12;
    static final int CLUSTER_ID = 13;
    static final int COUNT = 14;

    static final int FLAG_BYTES = 2;

    private PropertyLayout() {}

    static int flag(int property) {
        return 0x8000 >> property;
    }

    static boolean isShortString(int property) {
        return property != HEADERS && property != DELIVERY_MODE && property != PRIORITY && property != TIMESTAMP;
    }

    /** Where the property that starts at {@code at} ends. */
    static int end(byte[] bytes, int property, int at) {
        return switch (property) {
            case HEADERS -> at + Integer.BYTES + BigEndian.int32(bytes, at);
            case DELIVERY_MODE, PRIORITY -> at + 1;
            case TIMESTAMP -> at + Long.BYTES;
            default -> at + 1 + BigEndian.octet(bytes, at);
        };
    }

    static void validate(byte[] bytes, int maxHeaderDepth) {
        if (bytes.length < FLAG_BYTES) {
            throw mismatch();
        }
        int flags = BigEndian.int16(bytes, 0);
        int at = FLAG_BYTES;
        for (int property = 0; property < COUNT; property++) {
            if ((flags & flag(property)) == 0) {
                continue;
            }
            if (at >= bytes.length) {
                throw mismatch();
            }
            at = property == HEADERS
                    ? FieldScanner.validateTable(bytes, at, bytes.length, maxHeaderDepth)
                    : end(bytes, property, at);
        }
        if (at != bytes.length) {
            throw mismatch();
        }
    }

    private static AmqpException mismatch() {
        return AmqpException.undecodable("the content header's properties do not match its flags");
    }
}
