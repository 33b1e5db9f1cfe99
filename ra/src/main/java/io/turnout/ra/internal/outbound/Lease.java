package io.turnout.ra.internal.outbound;

import io.turnout.jms.container.SessionLoan;
import jakarta.jms.XASession;
import org.jspecify.annotations.Nullable;

/** The handle that a server gives out. It takes its session along if the server moves it to another connection. */
public class Lease implements SessionLoan {
    final Line line;

    /** Null once it has been closed or cleaned up. */
    volatile @Nullable PooledConnection holder;

    Lease(Line line, PooledConnection holder) {
        this.line = line;
        this.holder = holder;
    }

    @Override
    public XASession session() {
        return line.session();
    }

    @Override
    public void close() {
        PooledConnection last = holder;
        if (last != null) {
            last.giveBack(this);
        }
    }
}
