package io.turnout.ra.internal.outbound;

import io.turnout.ra.internal.connection.ManagedResource;
import io.turnout.ra.internal.connection.SharedConnection;
import jakarta.jms.JMSException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * The sessions of one pooled connection, as one XA resource. There is usually one, but a server shares a connection among
 * all the handles of a transaction, and each handle needs a session of its own. All of them join the current branch.
 */
final class Lines extends ManagedResource {
    private final SharedConnection shared;
    private final Set<Line> lent = new LinkedHashSet<>();
    private final Set<XAResource> inBranch = new LinkedHashSet<>();
    private @Nullable Line spare;
    private @Nullable Xid branch;

    /** It knows whether its branch was lost with the connection, and works on after its session has closed. */
    private volatile XAResource lastStarter;

    /** After a timeout a session refuses the thread that was using it, which must not outlast that thread's loan. */
    private boolean failed;

    Lines(SharedConnection shared) {
        super(shared);
        this.shared = shared;
        this.lastStarter = shared.recoveryResource();
    }

    synchronized Line lend() throws JMSException, XAException {
        Line line = spare();
        adopt(line);
        spare = null;
        return line;
    }

    private Line spare() throws JMSException {
        if (spare != null && !spare.isAlive()) {
            dropSpare();
        }
        if (spare == null) {
            spare = Line.open(shared);
        }
        return spare;
    }

    synchronized void adopt(Line line) throws XAException {
        if (branch != null) {
            enter(line, branch, TMJOIN);
        }
        lent.add(line);
    }

    synchronized void disown(Line line) {
        lent.remove(line);
    }

    synchronized void takeBack(Line line) {
        if (lent.remove(line) && spare == null) {
            spare = line;
        } else {
            line.close();
        }
    }

    /** Ends every loan, and any branch that the server has left open. */
    synchronized void recall() {
        if (branch != null) {
            try {
                end(branch, TMFAIL);
            } catch (XAException expected) {
                // It says that the branch has rolled back.
            }
        }
        lent.forEach(Line::close);
        lent.clear();
        if (failed) {
            failed = false;
            dropSpare();
        }
    }

    synchronized void dropSpare() {
        if (spare != null) {
            spare.close();
            spare = null;
        }
    }

    /** Sessions come and go while a branch is suspended, so the broker is told of an end and a join instead. */
    @Override
    public synchronized void start(Xid xid, int flags) throws XAException {
        if (branch != null) {
            throw failure(XAException.XAER_PROTO, new IllegalStateException("The connection is still in a branch"));
        }
        List<Line> lines;
        try {
            lines = lent.isEmpty() ? List.of(spare()) : List.copyOf(lent);
        } catch (JMSException e) {
            throw failure(XAException.XAER_RMFAIL, e);
        }
        enter(lines.get(0), xid, flags == TMRESUME ? TMJOIN : flags);
        lastStarter = lines.get(0).session().getXAResource();
        branch = xid;
        try {
            for (Line line : lines) {
                enter(line, xid, TMJOIN);
            }
        } catch (XAException e) {
            end(xid, TMFAIL);
            throw e;
        }
    }

    private void enter(Line line, Xid xid, int flags) throws XAException {
        XAResource resource = line.session().getXAResource();
        if (!inBranch.contains(resource)) {
            start(resource, xid, flags);
            inBranch.add(resource);
        }
    }

    @Override
    public synchronized void end(Xid xid, int flags) throws XAException {
        if (branch == null || !isSame(branch, xid)) {
            // It was suspended, and so has ended already.
            return;
        }
        failed |= flags == TMFAIL;
        XAException first = null;
        for (XAResource resource : inBranch) {
            try {
                resource.end(xid, flags == TMSUSPEND ? TMSUCCESS : flags);
            } catch (XAException e) {
                first = first == null ? e : first;
            }
        }
        inBranch.clear();
        branch = null;
        if (first != null) {
            throw first;
        }
    }

    private static boolean isSame(Xid one, Xid other) {
        return one.getFormatId() == other.getFormatId()
                && Arrays.equals(one.getGlobalTransactionId(), other.getGlobalTransactionId())
                && Arrays.equals(one.getBranchQualifier(), other.getBranchQualifier());
    }

    @Override
    protected XAResource completer() {
        return lastStarter;
    }
}
