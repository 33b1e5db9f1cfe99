package io.turnout.jms.internal.wire;

import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import java.util.Objects;

/** Builds exceptions that keep their causes. */
public final class Failures {
    private Failures() {}

    public static <T extends JMSException> T because(T failure, Throwable cause) {
        failure.initCause(cause);
        if (cause instanceof Exception linked) {
            failure.setLinkedException(linked);
        }
        return failure;
    }

    /** For each later use of something that has ended for good. */
    public static IllegalStateException unusable(JMSException end) {
        return because(new IllegalStateException(end.getMessage(), end.getErrorCode()), end);
    }

    static String describe(Throwable cause) {
        return Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }
}
