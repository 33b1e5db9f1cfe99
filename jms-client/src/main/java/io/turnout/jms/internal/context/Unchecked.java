package io.turnout.jms.internal.context;

import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.MessageNotWriteableRuntimeException;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.ResourceAllocationRuntimeException;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.TransactionInProgressRuntimeException;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the classic API's exceptions into their unchecked counterparts. */
public final class Unchecked {
    /** A classic call with a result. */
    public interface Getter<T> {
        T get() throws JMSException;
    }

    interface NullableGetter<T> {
        @Nullable
        T get() throws JMSException;
    }

    interface Action {
        void run() throws JMSException;
    }

    private interface Counterpart {
        JMSRuntimeException make(@Nullable String message, @Nullable String errorCode, Throwable cause);
    }

    private static final Map<Class<? extends JMSException>, Counterpart> COUNTERPARTS = Map.of(
            IllegalStateException.class, IllegalStateRuntimeException::new,
            InvalidClientIDException.class, InvalidClientIDRuntimeException::new,
            InvalidDestinationException.class, InvalidDestinationRuntimeException::new,
            InvalidSelectorException.class, InvalidSelectorRuntimeException::new,
            JMSSecurityException.class, JMSSecurityRuntimeException::new,
            MessageFormatException.class, MessageFormatRuntimeException::new,
            MessageNotWriteableException.class, MessageNotWriteableRuntimeException::new,
            ResourceAllocationException.class, ResourceAllocationRuntimeException::new,
            TransactionInProgressException.class, TransactionInProgressRuntimeException::new,
            TransactionRolledBackException.class, TransactionRolledBackRuntimeException::new);

    private Unchecked() {}

    public static <T> T get(Getter<T> getter) {
        try {
            return getter.get();
        } catch (JMSException e) {
            throw counterpart(e);
        }
    }

    static <T> @Nullable T getNullable(NullableGetter<T> getter) {
        try {
            return getter.get();
        } catch (JMSException e) {
            throw counterpart(e);
        }
    }

    static void run(Action action) {
        try {
            action.run();
        } catch (JMSException e) {
            throw counterpart(e);
        }
    }

    private static JMSRuntimeException counterpart(JMSException checked) {
        return COUNTERPARTS
                .getOrDefault(checked.getClass(), JMSRuntimeException::new)
                .make(checked.getMessage(), checked.getErrorCode(), checked);
    }
}
