package io.turnout.broker.internal.conversion;

import io.turnout.broker.internal.core.topology.CopyKeys;
import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.internal.mapping.WireDestination;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The message annotations that the mapping itself reads and writes. */
final class Annotations {
    static final String MESSAGE_TYPE = "x-opt-jms-msg-type";
    static final String DESTINATION_TYPE = "x-opt-jms-dest";
    static final String REPLY_TYPE = "x-opt-jms-reply-to";
    static final String OLD_DESTINATION_TYPE = "x-opt-to-type";
    static final String OLD_REPLY_TYPE = "x-opt-reply-type";
    static final String APP_ID = "x-opt-app-id";

    /** The properties of a 0-9-1 message that 1.0 has no exact form for, as a content header holds them. */
    static final String BASIC_REST = "x-opt-basic-rest";

    /** Goes before the name of a table or array header, which no application property can hold. */
    static final String HEADER_PREFIX = "x-opt-header-";

    /** RabbitMQ's name for the CC header. */
    static final String COPY_KEYS = "x-cc";

    static final String LAST_DEATH_REASON = "x-last-death-reason";

    /** What a dead letter gains, as headers and under the same names as annotations. */
    static final List<String> DEATHS = List.of(
            JmsHeaders.DEATHS,
            "x-first-death-reason",
            "x-first-death-queue",
            "x-first-death-exchange",
            LAST_DEATH_REASON,
            "x-last-death-queue",
            "x-last-death-exchange");

    private static final int TOPIC = 1;
    private static final int TEMPORARY = 2;

    private Annotations() {}

    static boolean isOwn(String name) {
        return switch (name) {
            case MESSAGE_TYPE, DESTINATION_TYPE, REPLY_TYPE, OLD_DESTINATION_TYPE, OLD_REPLY_TYPE, APP_ID, BASIC_REST ->
                true;
            default -> false;
        };
    }

    /** Any other {@code x-} header, such as a request or trace ID, is the application's. */
    static boolean isForBrokers(String header) {
        return header.startsWith("x-opt-") || DEATHS.contains(header);
    }

    /** The annotation for a table or array header whose name no annotation may have. */
    static String forHeader(String header) {
        return header.equals(CopyKeys.CC) ? COPY_KEYS : HEADER_PREFIX + header;
    }

    /** Undoes {@link #forHeader}, and gives null for a name that it does not give. */
    static @Nullable String headerOf(String annotation) {
        if (annotation.equals(COPY_KEYS)) {
            return CopyKeys.CC;
        }
        String header = annotation.startsWith(HEADER_PREFIX) ? annotation.substring(HEADER_PREFIX.length()) : null;
        return CopyKeys.CC.equals(header) ? null : header;
    }

    static byte destinationType(WireDestination destination) {
        return (byte) ((destination.topic() ? TOPIC : 0) + (destination.isTemporary() ? TEMPORARY : 0));
    }

    /** Reads a destination type, which is a number or, from older peers, words such as "temporary,topic". */
    static boolean saysTopic(@Nullable Value type) {
        if (type == null) {
            return false;
        }
        return type.type().isInteger()
                ? type.integer() == TOPIC || type.integer() == TOPIC + TEMPORARY
                : type.type().isText() && type.text().contains("topic");
    }
}
