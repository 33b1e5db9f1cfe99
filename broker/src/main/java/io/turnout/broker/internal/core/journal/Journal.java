package io.turnout.broker.internal.core.journal;

import io.turnout.broker.internal.core.message.Message;
import java.util.List;
import java.util.function.Consumer;

/**
 * The log, as the core sees it. No method blocks. A position counts appends, from 1 each time the journal is opened,
 * and everything that depends on a record waits until the commit position has reached it.
 */
public interface Journal {
    /** Appends one record and returns its position. */
    long append(LogRecord record);

    /** Appends records that survive a crash together or not at all, and returns their one position. */
    long append(List<LogRecord> records);

    /** The position of the last append. */
    long position();

    /**
     * Hands what has been appended to the writer. The core calls this once per turn.
     *
     * @param awaitedPosition the highest position that someone waits for; records past it are written soon,
     *     but may go unsynced for up to a second, so that they do not delay a sync that someone does wait for
     */
    void flush(long awaitedPosition);

    /** The bytes of messages that have been appended and that the journal still keeps in memory. */
    long pendingBytes();

    /** Whether a cluster keeps it, which may have chosen another leader without this core's knowing. */
    default boolean isReplicated() {
        return false;
    }

    /** Whether {@link #read} works, so that logged messages may leave memory. */
    boolean readable();

    /**
     * Reads messages back, seeing every earlier append. The answer is in the order asked, leaves out any message that
     * no entry refers to any longer, and holds new objects. Since the core knows only the sizes of bodies, the answer
     * stops short once it has a few megabytes of headers.
     */
    void read(long[] messageIds, Consumer<List<Message>> whenRead);

    /** What a journal tells the core. */
    interface Listener {
        /** Everything up to the position is safe: synced here, or on a majority of a cluster. */
        void committed(long position);

        /** {@link #pendingBytes} has fallen, and no commit has been reported since. */
        void written();

        /** Free disk space has fallen below the reserve, or come back. */
        void diskAlarm(boolean raised);

        /** A write, sync or read failed. Nothing more will be committed, and the broker must stop. */
        void failed(Throwable cause);
    }
}
