package io.turnout.broker.internal.core.journal;

/** Receives the durable state at start-up. The methods are called in the order in which they stand here. */
public interface Recovery {
    /** The highest ID that any record has ever named, or 0. */
    void highestId(long id);

    /** Called for each definition, in ID order. */
    void definition(LogRecord.Define definition);

    /** Called for each mark. Some may have expired. */
    void mark(LogRecord.Mark mark);

    /** Called for each branch in doubt. The entries that it would settle are still reported below. */
    void branch(LogRecord.Prepare branch);

    /** Called for each durable entry, in message ID order within a queue. */
    void entry(long queueId, Entry entry);

    /** One entry. It waits until the later of its delivery time and the end of its back-off, or 0 for neither. */
    record Entry(long messageId, int rank, int bodyBytes, long notBeforeMillis, int failures, boolean redelivered) {}
}
