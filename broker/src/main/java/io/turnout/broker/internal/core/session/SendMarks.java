package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.access.ObjectBudget;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Kernel;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** How far each JMS session's sends and commits have got, so that one repeated after a failover is not doubled. */
public final class SendMarks {
    public static final long RETENTION_MILLIS = 900_000;

    private final Kernel kernel;
    private final ObjectBudget objects;
    private final Map<UUID, Mark> marks = new HashMap<>();

    public SendMarks(Kernel kernel, ObjectBudget objects) {
        this.kernel = kernel;
        this.objects = objects;
    }

    /** The session's mark, which is kept until {@link Mark#abandon} or {@link Mark#forget}. */
    public Mark open(UUID session) {
        Mark mark = marks.computeIfAbsent(session, Mark::new);
        mark.expiry.clear();
        return mark;
    }

    public void restore(LogRecord.Mark logged) {
        Mark mark = open(logged.key());
        mark.sequence = logged.sequence();
        mark.lastRefused = logged.lastRefused();
        mark.logged = true;
        mark.expiry.set(logged.expiresAtMillis());
    }

    /** One session's progress. */
    public final class Mark {
        private final UUID session;
        private final Deadline expiry = new Deadline(kernel.timers(), this::forget);
        private long sequence;
        private long lastRefused;
        private boolean logged;

        private Mark(UUID session) {
            this.session = session;
            objects.count(ObjectBudget.SEND_MARK_BYTES);
        }

        public long sequence() {
            return sequence;
        }

        public long lastRefused() {
            return lastRefused;
        }

        public void advance(long newSequence) {
            sequence = newSequence;
        }

        public void refuse(long newSequence) {
            sequence = Math.max(sequence, newSequence);
            lastRefused = newSequence;
        }

        /** Logs the mark. The caller makes that atomic with the work that it stands for. */
        public void log() {
            logged = true;
            kernel.log()
                    .append(new LogRecord.Mark(
                            session, sequence, lastRefused, kernel.timers().now() + RETENTION_MILLIS));
        }

        /** The session's connection is lost, and it may be back. */
        public void abandon() {
            if (sequence == 0) {
                forget();
            } else {
                expiry.set(kernel.timers().now() + RETENTION_MILLIS);
            }
        }

        public void forget() {
            if (!marks.remove(session, this)) {
                return;
            }
            objects.count(-ObjectBudget.SEND_MARK_BYTES);
            if (logged) {
                kernel.log().append(new LogRecord.Unmark(session));
            }
        }
    }
}
