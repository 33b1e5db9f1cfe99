package io.turnout.broker.internal.transport;

import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Limits;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the memory of frames and messages that have only partly arrived. Past an allowance for all, senders wait while
 * one at a time finishes, so they cannot deadlock. That one is outside the allowance, and large messages get only half
 * of it, so slow uploads hold up no small ones. These bytes raise no alarm, since only reading on can free them.
 */
public final class InputBudget {
    /** So little is part of what any connection costs. */
    private static final int FREE_BYTES = 8 * 1024;

    /** A sender is stalled until it has sent so much more. */
    private static final int PROGRESS_BYTES = 64 * 1024;

    private static final long LARGE_BYTES = 1 << 20;
    private static final long MIN_ALLOWANCE_BYTES = 1 << 20;
    private static final long MIN_OVERSHOOT_BYTES = 16 << 20;
    private static final long MAX_BYTES_DURING_ALARM = 16 << 20;
    private static final long REVIEW_MILLIS = 20;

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
        this.allowanceBytes = Math.max(limits.memoryBytes() / 8, MIN_ALLOWANCE_BYTES);
        this.ceilingBytes = allowanceBytes + Math.max(limits.memoryBytes() / 4, MIN_OVERSHOOT_BYTES);
        this.maxShareBytes = limits.memoryBytes() / 3 + limits.maxHeaderBytes() + LARGE_BYTES;
    }

    public Share shareFor(Sender sender) {
        return new Share(sender);
    }

    /** Every connection may be holding credit when an alarm starts, so what they spend of it is counted too. */
    private boolean isFullFor(Share share) {
        long counted = heldBytes - (finisher == null ? 0 : finisher.bytes);
        long allowed = share.bytes > LARGE_BYTES ? allowanceBytes / 2 : allowanceBytes;
        if (kernel.memory().alarm() == null) {
            completedDuringAlarm = 0;
            return counted > allowed;
        }
        return counted + completedDuringAlarm > Math.min(allowed, MAX_BYTES_DURING_ALARM);
    }

    private void admit() {
        for (Share share : List.copyOf(waiters)) {
            if (!isFullFor(share)) {
                share.resume();
            } else if (finisher == null && kernel.memory().alarm() == null) {
                finisher = share;
                share.resume();
            }
        }
        reviewSoon();
    }

    private void reviewSoon() {
        if (!waiters.isEmpty() && !reviewDue) {
            reviewDue = true;
            kernel.timers().after(REVIEW_MILLIS, this::review);
        }
    }

    /** A share's clock runs while an alarm holds it up, or while it holds others up with no alarm to excuse it. */
    private void review() {
        reviewDue = false;
        String alarm = kernel.memory().alarm();
        long now = kernel.timers().elapsedMillis();
        long patienceMillis = kernel.limits().handshakeMillis();
        for (Share share : List.copyOf(holders)) {
            boolean overdue = now - share.sinceMillis > patienceMillis;
            if (waiters.contains(share) != (alarm != null)) {
                share.sinceMillis = now;
            } else if (alarm != null) {
                share.sender.heldByAlarm(alarm, overdue);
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
        private boolean completedOne;

        private Share(Sender sender) {
            this.sender = sender;
        }

        /**
         * Notes a read, and what is held after it. Only a message makes its sender wait: a lone frame may be the
         * acknowledgement that ends an alarm.
         *
         * @param messageBytes the part of the buffered bytes that belongs to messages under way
         */
        public void read(int readBytes, long bufferedBytes, long messageBytes) {
            long before = bytes;
            if (before == 0 && bufferedBytes <= FREE_BYTES) {
                return;
            }
            progressBytes += readBytes;
            if (before == 0 || progressBytes >= PROGRESS_BYTES) {
                restartClock();
            }
            hold(bufferedBytes > FREE_BYTES ? bufferedBytes : 0);
            boolean midMessage = messageBytes > FREE_BYTES;
            if (equals(finisher) && (!midMessage || (completedOne && bytes <= LARGE_BYTES))) {
                finisher = null;
            }
            completedOne = false;
            if (bytes > before && isPastCeiling()) {
                sender.expel("half-sent messages fill the broker's memory; send fewer at once, or give it more");
            } else if (!midMessage) {
                resume();
            } else if (!equals(finisher) && isFullFor(this) && waiters.add(this)) {
                restartClock();
                sender.setWaiting(true);
            }
            if (finisher == null && !waiters.isEmpty()) {
                admit();
            }
            reviewSoon();
        }

        /** A whole message has arrived. */
        public void completed(int bodyBytes) {
            completedOne = true;
            completedDuringAlarm = kernel.memory().alarm() == null ? 0 : completedDuringAlarm + bodyBytes;
        }

        public void close() {
            read(0, 0, 0);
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
