package io.turnout.jms;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;

/** Makes Xids, and reads XA error codes. */
final class Xids {
    private static final AtomicInteger LAST = new AtomicInteger();

    private record NumberedXid(int getFormatId) implements Xid {
        @Override
        public byte[] getGlobalTransactionId() {
            return new byte[] {1};
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {2};
        }
    }

    private Xids() {}

    static Xid newXid() {
        return new NumberedXid(LAST.incrementAndGet());
    }

    static int errorOf(Background.Action action) {
        return assertThrows(XAException.class, action::run).errorCode;
    }
}
