package io.turnout.jms.internal.destination;

import io.turnout.internal.mapping.WireDestination;
import jakarta.jms.InvalidDestinationRuntimeException;
import org.jspecify.annotations.Nullable;

/** Between this client's destinations and their names in a message. */
public final class DestinationNames {
    private DestinationNames() {}

    public static WireDestination toWire(TurnoutDestination destination) {
        return new WireDestination(destination.name(), destination.isTopic());
    }

    /** Null if the message names no destination, or no valid one. */
    public static @Nullable TurnoutDestination fromWire(@Nullable WireDestination wire, TemporaryOwner owner) {
        if (wire == null) {
            return null;
        }
        String name = wire.name();
        try {
            if (wire.topic()) {
                return wire.isTemporary() ? new TurnoutTemporaryTopic(name, owner) : new TurnoutTopic(name);
            }
            return wire.isTemporary() ? new TurnoutTemporaryQueue(name, owner) : new TurnoutQueue(name);
        } catch (InvalidDestinationRuntimeException e) {
            return null;
        }
    }
}
