package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.message.Message;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The journal of one queue, whose reads are answered only when the test says so. */
public final class SlowJournal implements Journal {
    private final Map<Long, Message> messages = new HashMap<>();
    private final ArrayDeque<Runnable> reads = new ArrayDeque<>();
    private long position;
    private long messagesRead;
    private long bytesRead;

    int size() {
        return messages.size();
    }

    long messagesRead() {
        return messagesRead;
    }

    long bytesRead() {
        return bytesRead;
    }

    /** Answers the oldest read, and says whether there was one. */
    boolean answerRead() {
        Runnable read = reads.poll();
        if (read != null) {
            read.run();
        }
        return read != null;
    }

    @Override
    public long append(LogRecord record) {
        if (record instanceof LogRecord.Enqueue enqueue) {
            messages.put(enqueue.message().id(), enqueue.message());
        } else if (record instanceof LogRecord.Spill spill) {
            messages.put(spill.message().id(), spill.message());
        } else if (record instanceof LogRecord.Settle settle) {
            Arrays.stream(settle.messageIds()).forEach(messages::remove);
        }
        return ++position;
    }

    @Override
    public long append(List<LogRecord> records) {
        records.forEach(this::append);
        return position;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void flush(long awaitedPosition) {
        // Appends take effect at once.
    }

    @Override
    public long pendingBytes() {
        return 0;
    }

    @Override
    public boolean readable() {
        return true;
    }

    @Override
    public void read(long[] messageIds, java.util.function.Consumer<List<Message>> whenRead) {
        List<Message> found = Arrays.stream(messageIds)
                .mapToObj(messages::get)
                .filter(Objects::nonNull)
                .map(message -> new Message(message.id(), message.address(), message.content(), message.handling()))
                .toList();
        messagesRead += found.size();
        bytesRead += found.stream().mapToLong(Message::footprintBytes).sum();
        reads.add(() -> whenRead.accept(found));
    }
}
