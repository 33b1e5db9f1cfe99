package io.turnout.broker.internal.server;

import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.message.Message;
import java.util.List;
import java.util.function.Consumer;

/** The journal of a broker with no data folder. It keeps nothing, so there is never a position to wait for. */
public final class MemoryJournal implements Journal {
    @Override
    public long append(LogRecord record) {
        return 0;
    }

    @Override
    public long append(List<LogRecord> records) {
        return 0;
    }

    @Override
    public long position() {
        return 0;
    }

    @Override
    public void flush(long awaitedPosition) {
        // Nothing is waiting to be written.
    }

    @Override
    public long pendingBytes() {
        return 0;
    }

    @Override
    public boolean readable() {
        return false;
    }

    @Override
    public void read(long[] messageIds, Consumer<List<Message>> whenRead) {
        throw new IllegalStateException("a message left memory, though this broker has no data folder");
    }
}
