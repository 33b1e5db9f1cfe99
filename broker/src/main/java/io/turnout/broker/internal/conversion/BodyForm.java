package io.turnout.broker.internal.conversion;

import io.turnout.internal.mapping.BodyKind;
import io.turnout.internal.mapping.ContentTypes;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * How a 1.0 body appears on 0-9-1, as far as that can be told without reading it.
 *
 * @param mark for {@link JmsHeaders#AMQP_BODY}, if the kind alone would bring back another section
 */
record BodyForm(Source source, BodyKind kind, @Nullable String mark) {
    // The values of the body header.
    static final String NONE = "none";
    static final String DATA = "data";
    static final String BINARY = "binary";
    static final String ENCODED = "encoded";
    static final String JSON_PREFIX = "json:";

    /** The content type of a body that stays encoded, unless it has its own. */
    static final String ENCODED_TYPE = "application/x-amqp-sections";

    // The values of the JMS annotation.
    static final int UNTYPED = -1;
    static final int MESSAGE = 0;
    static final int OBJECT = 1;
    static final int MAP = 2;
    static final int BYTES = 3;
    static final int STREAM = 4;
    static final int TEXT = 5;

    private static final byte[] SERIALIZED_NULL = HexFormat.of().parseHex("aced000570");

    /** What the 0-9-1 body is made of. */
    enum Source {
        NOTHING,
        BYTES,
        STRING,
        JSON,
        SECTIONS
    }

    static BodyForm of(Layout message, @Nullable Value annotation) {
        int stated = annotation != null && annotation.type().isInteger() ? (int) annotation.integer() : UNTYPED;
        Section section = message.bodySection();
        Value body = message.body();
        if (section == Section.DATA) {
            return ofBytes(message, stated);
        }
        if (section == Section.SEQUENCE && (message.bodySections() > 1 || body.isNull())) {
            return encoded();
        }
        if (body.isNull()) {
            return withoutBody(message, stated);
        }
        return switch (body.type()) {
            case STRING -> new BodyForm(Source.STRING, BodyKind.TEXT, null);
            case BINARY -> ofBytes(message, stated);
            case DECIMAL, DESCRIBED -> encoded();
            default -> new BodyForm(Source.JSON, BodyKind.TEXT, null);
        };
    }

    private static BodyForm encoded() {
        return new BodyForm(Source.SECTIONS, BodyKind.BYTES, ENCODED);
    }

    /** For a map or list that Qpid JMS can read as a map or stream. Any other, it can read only as an object. */
    static int messageTypeOf(Value body) {
        boolean map = body.type() == Type.MAP;
        if ((!map && body.type() != Type.LIST) || body.count() / (map ? 2 : 1) > JsonFromValue.MAX_VALUES) {
            return UNTYPED;
        }
        Value[] items = body.items();
        for (int i = 0; i < items.length; i += map ? 2 : 1) {
            if (map ? items[i].type() != Type.STRING : !items[i].type().isJms()) {
                return UNTYPED;
            }
        }
        return map ? MAP : STREAM;
    }

    static int messageTypeOf(BodyKind kind) {
        return switch (kind) {
            case MESSAGE -> MESSAGE;
            case OBJECT, NULL_OBJECT -> OBJECT;
            case MAP -> MAP;
            case BYTES -> BYTES;
            case STREAM -> STREAM;
            case TEXT, NULL_TEXT -> TEXT;
        };
    }

    /** What Qpid JMS sends for a null object. */
    static byte[] serializedNull() {
        return SERIALIZED_NULL.clone();
    }

    /** What the JMS annotation will say if the body comes back. */
    int messageType(Value body) {
        return switch (source) {
            case JSON, SECTIONS -> messageTypeOf(body);
            default -> BINARY.equals(mark) ? BYTES : messageTypeOf(kind);
        };
    }

    /** The content type, for a message that has none of its own. */
    @Nullable
    String usualContentType() {
        return switch (source) {
            case JSON -> ContentTypes.JSON;
            case SECTIONS -> ENCODED_TYPE;
            default -> kind.contentType();
        };
    }

    private static BodyForm withoutBody(Layout message, int stated) {
        boolean absent = message.bodySection() == null;
        BodyKind kind = switch (stated) {
            case MESSAGE -> BodyKind.MESSAGE;
            case OBJECT -> BodyKind.NULL_OBJECT;
            case TEXT -> BodyKind.NULL_TEXT;
            case BYTES -> BodyKind.BYTES;
            default -> absent ? BodyKind.BYTES : BodyKind.NULL_TEXT;
        };
        return new BodyForm(Source.NOTHING, kind, absent && stated != MESSAGE ? NONE : null);
    }

    private static BodyForm ofBytes(Layout message, int stated) {
        BodyKind kind = switch (stated) {
            case BYTES -> BodyKind.BYTES;
            case TEXT -> BodyKind.TEXT;
            default -> BodyKind.of(null, message.get(Field.CONTENT_TYPE).textOrNull());
        };
        if (message.bodySection() == Section.VALUE) {
            return new BodyForm(Source.BYTES, kind, BINARY);
        }
        Value body = message.body();
        if (kind == BodyKind.OBJECT
                && message.bodySections() == 1
                && Arrays.equals(body.bytes(), body.from(), body.end(), SERIALIZED_NULL, 0, SERIALIZED_NULL.length)) {
            return new BodyForm(Source.NOTHING, BodyKind.NULL_OBJECT, null);
        }
        return new BodyForm(Source.BYTES, kind, kind == BodyKind.TEXT ? DATA : null);
    }
}
