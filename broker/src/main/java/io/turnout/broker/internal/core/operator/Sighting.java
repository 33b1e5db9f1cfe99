package io.turnout.broker.internal.core.operator;

import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.queue.Entry;

/**
 * A message as an operator found it.
 *
 * @param failures the deliveries that are known to have failed
 * @param dueMillis the end of its delay or back-off, or 0 if it is ready
 */
public record Sighting(Message message, int failures, boolean redelivered, long dueMillis) {
    static Sighting of(Entry entry) {
        return new Sighting(entry.message(), entry.failures(), entry.isRedelivered(), 0);
    }
}
