package io.turnout.jms.internal.destination;

import jakarta.jms.JMSException;
import jakarta.jms.TemporaryTopic;
import org.jspecify.annotations.Nullable;

/** A topic that lives as long as the connection that made it. A deserialized copy cannot delete it. */
public final class TurnoutTemporaryTopic extends TurnoutTopic implements TemporaryTopic {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable TemporaryOwner owner;

    public TurnoutTemporaryTopic(String name, @Nullable TemporaryOwner owner) {
        super(name);
        this.owner = owner;
    }

    @Override
    public void delete() throws JMSException {
        deleteThrough(owner);
    }
}
