package io.turnout.jms.container;

import jakarta.jms.XASession;

/** One borrower's use of a pooled session. The pool ends a loan early by closing the session. */
public interface SessionLoan {
    /** A session of a started Turnout connection, with no consumers. The pool enlists it in transactions. */
    XASession session();

    /** Gives the session back, with no consumers again. */
    void close();
}
