package io.turnout.broker.internal.transport;

import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Limits;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the memory of frames and messages that have only partly arrived. Past an allowance for all, senders wait while
 * one at a time finishes, so they cannot deadlock. These bytes raise no alarm, since only reading on can free them.
 */
public final class InputBudget {
    /** So little is part of what any connection costs. */
    private static final int FREE_BYTES = 8 * 1024;

    /** A sender is stalled until it has sent so much more. */
    private static final int PROGRESS_BYTES = 64 * 1024;

    private static final long MIB = 1 << 20;
    private static final long MAX_BYTES_DURING_ALARM = 16 * MIB;
    private static final long REVIEW_MILLIS = 50;

    /** A connection, as this budget steers it. */
    public interface Sender {
        void setWaiting(boolean waiting);

        /** It is waiting because of an alarm; if overdue, for longer than a broker waits for a client. */
        void heldByAlarm(String alarm, boolean overdue);

        /** Closes the connection, and with it its share. */
        void expel(String why);
    }

    private final Kernel kernel;
    private final long allowanceBytes;
    private final long ceilingBytes;
    private final long maxShareBytes;
    private final Set<Share> holders = new LinkedHashSet<>();
    private final Set<Share> waiters = new LinkedHashSet<>();
    private @Nullable Share finisher;
    private long heldBytes;
    private long completedDuringAlarm;
    private boolean reviewDue;

    public InputBudget(Kernel kernel) {
        Limits limits = kernel.limits();
        this.kernel = kernel;
        this.allowanceBytes = Math.max(limits.memoryBytes() / 8, MIB);
        this.ceilingBytes = allowanceBytes + Math.max(limits.memoryBytes() / 4, 16 * MIB);
        this.maxShareBytes = limits.memoryBytes() / 3 + limits.maxHeaderBytes() + MIB;
    }

    public Share shareFor(Sender sender) {
        return new Share(sender);
    }

    /** Every connection may be holding credit when an alarm starts, so what they spend of it is counted too. */
    private boolean isFull() {
        if (kernel.memory().alarm() == null) {
            completedDuringAlarm = 0;
            return heldBytes > allowanceBytes;
        }
        return heldBytes + completedDuringAlarm > Math.min(allowanceBytes, MAX_BYTES_DURING_ALARM);
    }

    private void admit() {
        while (!waiters.isEmpty() && !isFull()) {
            waiters.iterator().next().resume();
        }
        if (!waiters.isEmpty() && finisher == null && kernel.memory().alarm() == null) {
            Share next = waiters.iterator().next();
            finisher = next;
            next.resume();
        }
        if (!waiters.isEmpty() && !reviewDue) {
            reviewDue = true;
            kernel.timers().after(REVIEW_MILLIS, this::review);
        }
    }

    private void review() {
        reviewDue = false;
        String alarm = kernel.memory().alarm();
        long now = kernel.timers().elapsedMillis();
        long patienceMillis = kernel.limits().handshakeMillis();
        for (Share share : List.copyOf(holders)) {
            boolean overdue = now - share.sinceMillis > patienceMillis;
            if (waiters.contains(share)) {
                if (alarm != null) {
                    share.sender.heldByAlarm(alarm, overdue);
                }
            } else if (alarm != null) {
                // The alarm may be why it is not being read.
                share.sinceMillis = now;
            } else if (overdue && !waiters.isEmpty()) {
                share.sender.expel("a message stalled half sent for longer than handshake-timeout (" + patienceMillis
                        + " ms), while others needed its memory");
            }
        }
        admit();
    }

    /** What one connection holds. */
    public final class Share {
        private final Sender sender;
        private long bytes;
        private long progressBytes;
        private long sinceMillis;

        private Share(Sender sender) {
            this.sender = sender;
        }

        /** So many bytes have been read, and so many are now held. */
        public void read(int readBytes, long bufferedBytes) {
            long before = bytes;
            if (before == 0 && bufferedBytes <= FREE_BYTES) {
                return;
            }
            progressBytes += readBytes;
            if (before == 0 || progressBytes >= PROGRESS_BYTES) {
                restartClock();
            }
            hold(bufferedBytes > FREE_BYTES ? bufferedBytes : 0);
            if (equals(finisher) && (bytes == 0 || (bytes < before && bytes < MIB))) {
                finisher = null;
            }
            if (bytes > before && isPastCeiling()) {
                sender.expel("half-sent messages fill the broker's memory; send fewer at once, or give it more");
            } else if (bytes == 0) {
                resume();
            } else if (!equals(finisher) && isFull() && waiters.add(this)) {
                sender.setWaiting(true);
            }
            admit();
        }

        /** A whole message has arrived. */
        public void completed(int bodyBytes) {
            completedDuringAlarm = kernel.memory().alarm() == null ? 0 : completedDuringAlarm + bodyBytes;
        }

        public void close() {
            read(0, 0);
        }

        private boolean isPastCeiling() {
            long others = heldBytes - (finisher == null ? bytes : finisher.bytes);
            return bytes > maxShareBytes || (!equals(finisher) && others > ceilingBytes);
        }

        private void hold(long newBytes) {
            heldBytes += newBytes - bytes;
            bytes = newBytes;
            if (bytes == 0) {
                holders.remove(this);
            } else {
                holders.add(this);
            }
        }

        private void resume() {
            if (waiters.remove(this)) {
                restartClock();
                sender.setWaiting(false);
            }
        }

        private void restartClock() {
            progressBytes = 0;
            sinceMillis = kernel.timers().elapsedMillis();
        }
    }
}
