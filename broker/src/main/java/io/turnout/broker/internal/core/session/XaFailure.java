package io.turnout.broker.internal.core.session;

import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;

/** An error with one of {@code XAException}'s codes. */
public final class XaFailure extends AmqpException {
    private static final long serialVersionUID = 1L;

    private final int errorCode;

    public XaFailure(int errorCode, String detail) {
        super(ReplyCode.PRECONDITION_FAILED, detail);
        this.errorCode = errorCode;
    }

    public int errorCode() {
        return errorCode;
    }
}
