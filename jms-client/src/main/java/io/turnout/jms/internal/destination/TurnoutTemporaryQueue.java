package io.turnout.jms.internal.destination;

import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import org.jspecify.annotations.Nullable;

/** A queue that lives as long as the connection that made it. A deserialized copy cannot delete it. */
public final class TurnoutTemporaryQueue extends TurnoutQueue implements TemporaryQueue {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable TemporaryOwner owner;

    public TurnoutTemporaryQueue(String name, @Nullable TemporaryOwner owner) {
        super(name);
        this.owner = owner;
    }

    @Override
    public void delete() throws JMSException {
        deleteThrough(owner);
    }
}
