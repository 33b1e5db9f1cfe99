package io.turnout.jms.internal.session;

import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** When a session's deliveries are settled. */
public enum AckMode {
    TRANSACTED(Session.SESSION_TRANSACTED),
    AUTO(Session.AUTO_ACKNOWLEDGE),
    CLIENT(Session.CLIENT_ACKNOWLEDGE),
    DUPS_OK(Session.DUPS_OK_ACKNOWLEDGE),
    INDIVIDUAL(101),
    /** With the branch while there is one, and otherwise as {@link #AUTO}. */
    XA(Session.SESSION_TRANSACTED);

    private static final int ACTIVEMQ_INDIVIDUAL = 4;

    private final int sessionMode;

    AckMode(int sessionMode) {
        this.sessionMode = sessionMode;
    }

    public static AckMode of(int sessionMode) throws JMSException {
        for (AckMode mode : values()) {
            if (mode.sessionMode == sessionMode) {
                return mode;
            }
        }
        if (sessionMode == ACTIVEMQ_INDIVIDUAL) {
            return INDIVIDUAL;
        }
        throw new JMSException("Unknown session mode " + sessionMode + ". Use AUTO_ACKNOWLEDGE, CLIENT_ACKNOWLEDGE,"
                + " DUPS_OK_ACKNOWLEDGE, SESSION_TRANSACTED, or 101 to acknowledge messages one by one");
    }

    public int sessionMode() {
        return sessionMode;
    }

    public boolean isTransacted() {
        return this == TRANSACTED || this == XA;
    }

    boolean isAutomatic() {
        return this == AUTO || this == DUPS_OK || this == XA;
    }
}
