package io.turnout.broker.internal.core.kernel;

import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.message.Message;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one byte budget. Messages may fill half of it before the oldest pages leave memory; the rest is for transactions,
 * bookkeeping and what the log has yet to write. When all of it is used, or the disk is nearly full, the alarm stops
 * publishers while consumers carry on.
 */
public final class MemoryBudget {
    /** Something that keeps messages in memory and could read them back from the log. */
    public interface Evictable {
        /** Lets go of its messages and returns true, or declines for now. */
        boolean evict();
    }

    private static final long MIN_BOOKKEEPING_BYTES = 16 << 20;

    private final long limitBytes;
    private final Journal journal;
    private final Set<Evictable> evictables = new LinkedHashSet<>();
    private final Set<Runnable> alarmWatchers = new LinkedHashSet<>();
    private long messageBytes;
    private long pinnedBytes;
    private long otherBytes;
    private long stagedBytes;
    private long keyBytes;
    private boolean memoryAlarm;
    private boolean diskAlarm;

    public MemoryBudget(long limitBytes, Journal journal) {
        this.limitBytes = limitBytes;
        this.journal = journal;
    }

    public long limitBytes() {
        return limitBytes;
    }

    public void hold(Message message) {
        if (message.hold()) {
            messageBytes += message.footprintBytes();
        }
    }

    public void release(Message message) {
        if (message.release()) {
            messageBytes -= message.footprintBytes();
        }
    }

    /** Counts, or with a negative number uncounts, other memory that evicting a page gives back. */
    public void cache(long bytes) {
        messageBytes += bytes;
    }

    /** Counts, or with a negative number uncounts, held messages that no page can evict. */
    public void pin(long bytes) {
        pinnedBytes += bytes;
    }

    /** Whether messages that are in no page should leave memory one by one. */
    public boolean hasTooMuchPinned() {
        return pinnedBytes > limitBytes / 4 && canEvict();
    }

    public boolean canEvict() {
        return journal.readable();
    }

    /** Counts, or with a negative number uncounts, memory other than queued messages. */
    public void charge(long bytes) {
        otherBytes += bytes;
    }

    /**
     * Whether open transactions may hold so much more. Together they must stay below the level at which the alarm
     * clears, since a publisher that waits for it never reaches the commit that would free them.
     */
    public boolean canStage(long bytes) {
        return stagedBytes + bytes <= limitBytes - limitBytes / 4;
    }

    /** Like {@link #charge}, for the sends of open transactions. */
    public void stage(long bytes) {
        stagedBytes += bytes;
        charge(bytes);
    }

    /** Whether last-value queues may remember so much more. They read a whole backlog, which no alarm holds back. */
    public boolean canKeepKeys(long bytes) {
        return keyBytes + bytes <= limitBytes / 2;
    }

    /** Like {@link #charge}, for the keys of last-value queues. */
    public void keepKeys(long bytes) {
        keyBytes += bytes;
        charge(bytes);
    }

    public long usedBytes() {
        return messageBytes + otherBytes + journal.pendingBytes();
    }

    public void track(Evictable evictable) {
        evictables.add(evictable);
    }

    public void forget(Evictable evictable) {
        evictables.remove(evictable);
    }

    /** Why publishers must wait, or null if they need not. */
    public @Nullable String alarm() {
        if (diskAlarm) {
            return "low on disk";
        }
        return memoryAlarm ? "low on memory" : null;
    }

    public boolean isLowOnDisk() {
        return diskAlarm;
    }

    public boolean isExhausted() {
        return memoryAlarm;
    }

    /** Whether what can never be evicted, such as the tracking of deliveries, is past the whole budget by itself. */
    public boolean isFullOfBookkeeping() {
        return otherBytes > Math.max(limitBytes, MIN_BOOKKEEPING_BYTES);
    }

    /** The watcher runs whenever {@link #alarm} may have changed. */
    public void watch(Runnable watcher) {
        alarmWatchers.add(watcher);
    }

    public void unwatch(Runnable watcher) {
        alarmWatchers.remove(watcher);
    }

    public void setDiskAlarm(boolean raised) {
        diskAlarm = raised;
        tellWatchers();
    }

    /** Evicts what it must, then raises or clears the memory alarm. */
    public void rebalance() {
        for (int left = evictables.size(); left > 0 && isCacheFull(); left--) {
            Evictable oldest = evictables.iterator().next();
            evictables.remove(oldest);
            if (!oldest.evict()) {
                evictables.add(oldest);
            }
        }
        long threshold = memoryAlarm ? limitBytes - limitBytes / 10 : limitBytes;
        if (memoryAlarm != (usedBytes() > threshold)) {
            memoryAlarm = !memoryAlarm;
            tellWatchers();
        }
    }

    private boolean isCacheFull() {
        return messageBytes > Math.max(limitBytes - otherBytes, 0) / 2 && canEvict();
    }

    private void tellWatchers() {
        List<Runnable> watchers = new ArrayList<>(alarmWatchers);
        watchers.forEach(Runnable::run);
    }
}
