package io.turnout.ra.internal.inbound;

import io.turnout.ra.internal.connection.ManagedResource;
import io.turnout.ra.internal.connection.SharedConnection;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A bean's session as the server enlists it, which tells whether the server has done so. */
final class Enlistment extends ManagedResource {
    private final XAResource session;
    private volatile boolean inBranch;

    Enlistment(SharedConnection shared, XAResource session) {
        super(shared);
        this.session = session;
    }

    boolean isInBranch() {
        return inBranch;
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        start(session, xid, flags);
        inBranch = true;
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        inBranch = false;
        session.end(xid, flags);
    }

    @Override
    protected XAResource completer() {
        return session;
    }
}
