package io.turnout.broker.internal.conversion;

import io.turnout.internal.mapping.JmsFields;
import io.turnout.internal.mapping.JmsHeaders;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a 0-9-1 header goes in a 1.0 message. */
enum Place {
    APPLICATION_PROPERTY,
    ANNOTATION,
    /** An annotation under the name that {@link Annotations#forHeader} gives. */
    RENAMED_ANNOTATION,
    /** A field of the properties section, if that is free. */
    FIELD,
    /** It belongs to the mapping, or its name is neither a string nor a symbol. */
    NOWHERE;

    /** Qpid JMS's property for the field. */
    static final String REPLY_TO_GROUP_ID = "JMS_AMQP_REPLY_TO_GROUP_ID";

    static Place of(String name, @Nullable Object value) {
        boolean field = switch (name) {
            case JmsHeaders.GROUP_ID, REPLY_TO_GROUP_ID -> value instanceof String;
            case JmsHeaders.GROUP_SEQ -> value instanceof Integer;
            case JmsHeaders.MESSAGE_ID, JmsHeaders.CORRELATION_ID -> !JmsFields.isApplicationHeader(name, value);
            default -> false;
        };
        if (field) {
            return FIELD;
        }
        if (isMappings(name) || Annotations.isOwn(name) || name.startsWith(Annotations.HEADER_PREFIX)) {
            return NOWHERE;
        }
        if (!(value instanceof Map || value instanceof List || Annotations.isForBrokers(name))) {
            return Encoder.isString(name) ? APPLICATION_PROPERTY : NOWHERE;
        }
        if (!Encoder.isSymbol(name) || name.equals(Annotations.COPY_KEYS)) {
            return NOWHERE;
        }
        return name.startsWith("x-") ? ANNOTATION : RENAMED_ANNOTATION;
    }

    /** Whether only the mapping may write this header. */
    static boolean isMappings(String name) {
        return JmsHeaders.isReserved(name) || JmsHeaders.isCarried(name);
    }
}
