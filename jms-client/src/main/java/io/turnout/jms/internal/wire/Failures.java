package io.turnout.jms.internal.wire;

import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import java.util.Objects;

/** Builds exceptions that keep their causes. */
public final class Failures {
    private Failures() {}

    /** The bound is no JMS type, since the build cannot rename a bound for the javax twin. */
    public static <T extends Exception> T because(T failure, Throwable cause) {
        failure.initCause(cause);
        if (failure instanceof JMSException jms && cause instanceof Exception linked) {
            jms.setLinkedException(linked);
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
