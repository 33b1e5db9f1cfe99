package io.turnout.cli;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.function.Executable;

/** A resource with no work, which acts once those enlisted before it have voted. */
record AtPrepare(Executable action) implements XAResource {
    @Override
    public int prepare(Xid xid) {
        assertDoesNotThrow(action);
        return XA_RDONLY;
    }

    @Override
    public void start(Xid xid, int flags) {}

    @Override
    public void end(Xid xid, int flags) {}

    @Override
    public void commit(Xid xid, boolean onePhase) {}

    @Override
    public void rollback(Xid xid) {}

    @Override
    public void forget(Xid xid) {}

    @Override
    public Xid[] recover(int flags) {
        return new Xid[0];
    }

    @Override
    public boolean isSameRM(XAResource other) {
        return false;
    }

    @Override
    public int getTransactionTimeout() {
        return 0;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) {
        return false;
    }
}
