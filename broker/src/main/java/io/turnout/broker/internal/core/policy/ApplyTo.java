package io.turnout.broker.internal.core.policy;

import io.turnout.broker.internal.core.queue.QueueDeclaration;
import java.util.Arrays;
import java.util.Locale;

/** The kind of thing that a policy is for. */
public enum ApplyTo {
    ALL,
    EXCHANGES,
    QUEUES,
    CLASSIC_QUEUES,
    QUORUM_QUEUES;

    public static ApplyTo parse(String text) {
        return Arrays.stream(values())
                .filter(kind -> kind.text().equals(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'apply-to' is '" + text + "', but must be one of "
                        + Arrays.stream(values()).map(ApplyTo::text).toList()));
    }

    public static ApplyTo kindOf(QueueDeclaration queue) {
        return "quorum".equals(queue.arguments().get("x-queue-type")) ? QUORUM_QUEUES : CLASSIC_QUEUES;
    }

    /** Its name in definitions and in the log. */
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean covers(ApplyTo kind) {
        return this == ALL || this == kind || (this == QUEUES && kind != EXCHANGES);
    }
}
