package io.turnout.broker.internal.core.kernel;

import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;

/** An error that a JMS client must tell apart from others with the same reply code. */
public final class Refusal extends AmqpException {
    private static final long serialVersionUID = 1L;

    /** The reasons of {@code docs/protocol.md}. */
    public enum Reason {
        CLIENT_ID("client-id", ReplyCode.RESOURCE_LOCKED),
        FOREIGN_TEMPORARY("foreign-temporary", ReplyCode.RESOURCE_LOCKED),
        IN_USE("in-use", ReplyCode.RESOURCE_LOCKED),
        SELECTOR("selector", ReplyCode.PRECONDITION_FAILED),
        STATE("state", ReplyCode.PRECONDITION_FAILED),
        ROLLED_BACK("rolled-back", ReplyCode.PRECONDITION_FAILED);

        private final String wireName;
        private final ReplyCode code;

        Reason(String wireName, ReplyCode code) {
            this.wireName = wireName;
            this.code = code;
        }

        public String wireName() {
            return wireName;
        }
    }

    private final Reason reason;

    public Refusal(Reason reason, String detail) {
        super(reason.code, detail);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
