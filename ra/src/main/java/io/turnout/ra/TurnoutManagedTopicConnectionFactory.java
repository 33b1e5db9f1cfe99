package io.turnout.ra;

/** Behind a {@link TopicConnectionFactory}. Servers need a class for each interface. */
public class TurnoutManagedTopicConnectionFactory extends TurnoutManagedConnectionFactory {
    private static final long serialVersionUID = 1;
}
