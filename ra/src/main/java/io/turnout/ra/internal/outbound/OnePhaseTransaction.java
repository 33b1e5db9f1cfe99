package io.turnout.ra.internal.outbound;

import static java.nio.charset.StandardCharsets.US_ASCII;

import jakarta.resource.ResourceException;
import jakarta.resource.spi.LocalTransaction;
import jakarta.resource.spi.LocalTransactionException;
import java.util.UUID;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** A local transaction, as a branch that is never prepared. A session then needs no mode of its own for it. */
final class OnePhaseTransaction implements LocalTransaction {
    private record LocalXid(UUID id) implements Xid {
        private static final int FORMAT = 0x5475726E;

        @Override
        public int getFormatId() {
            return FORMAT;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return id.toString().getBytes(US_ASCII);
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[1];
        }
    }

    private final XAResource resource;
    private volatile @Nullable Xid current;

    OnePhaseTransaction(XAResource resource) {
        this.resource = resource;
    }

    @Override
    public void begin() throws ResourceException {
        Xid xid = new LocalXid(UUID.randomUUID());
        try {
            resource.start(xid, XAResource.TMNOFLAGS);
            current = xid;
        } catch (XAException e) {
            throw new LocalTransactionException("Could not begin: " + e.getMessage(), e);
        }
    }

    @Override
    public void commit() throws ResourceException {
        Xid xid = current;
        if (xid == null) {
            throw new LocalTransactionException("No local transaction has begun");
        }
        try {
            resource.end(xid, XAResource.TMSUCCESS);
            resource.commit(xid, true);
            current = null;
        } catch (XAException e) {
            rollback();
            throw new LocalTransactionException("Could not commit: " + e.getMessage(), e);
        }
    }

    @Override
    public void rollback() {
        Xid xid = current;
        current = null;
        if (xid != null) {
            undo(() -> resource.end(xid, XAResource.TMFAIL));
            undo(() -> resource.rollback(xid));
        }
    }

    private interface Step {
        void run() throws XAException;
    }

    private static void undo(Step step) {
        try {
            step.run();
        } catch (XAException expected) {
            // Whatever the fault, a branch that is not prepared can only roll back.
        }
    }
}
