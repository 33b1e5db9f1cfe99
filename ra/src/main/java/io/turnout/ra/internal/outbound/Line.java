package io.turnout.ra.internal.outbound;

import io.turnout.ra.internal.connection.SharedConnection;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;

/** A session, with the connection that tells whether it is still of use. */
record Line(XAConnection connection, XASession session) {
    static Line open(SharedConnection shared) throws JMSException {
        XAConnection connection = shared.get();
        return new Line(connection, connection.createXASession());
    }

    boolean isAlive() {
        return SharedConnection.isAlive(connection);
    }

    void close() {
        SharedConnection.closeOrLog(session);
    }
}
