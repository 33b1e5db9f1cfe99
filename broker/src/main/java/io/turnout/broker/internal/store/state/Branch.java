package io.turnout.broker.internal.store.state;

import io.turnout.broker.internal.core.journal.LogRecord;
import java.util.ArrayList;
import java.util.List;

/** A prepared XA branch. It holds one reference to the message of each send. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and IDs stay unboxed.
record Branch(byte[] attributes, List<Send> sends, List<LogRecord.Settle> receipts) {
    Branch(byte[] attributes) {
        this(attributes, new ArrayList<>(), new ArrayList<>());
    }

    record Send(long messageId, long[] queueIds) {}
}
