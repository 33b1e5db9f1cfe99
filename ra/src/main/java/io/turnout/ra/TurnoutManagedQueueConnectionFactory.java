package io.turnout.ra;

/** Behind a {@link QueueConnectionFactory}. Servers need a class for each interface. */
public class TurnoutManagedQueueConnectionFactory extends TurnoutManagedConnectionFactory {
    private static final long serialVersionUID = 1;
}
