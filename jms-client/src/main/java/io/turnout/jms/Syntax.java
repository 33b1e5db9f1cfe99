package io.turnout.jms;

import io.turnout.jms.internal.destination.TurnoutDestination;
import io.turnout.jms.internal.session.Source;
import jakarta.jms.Destination;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;

/** Checks what a program is configured with, before there is a connection to try it on. */
public final class Syntax {
    private Syntax() {}

    /** Throws unless the name of this queue or topic, which may be another provider's object, is one that Turnout takes. */
    public static void checkDestination(Destination destination) throws JMSException {
        TurnoutDestination.of(destination);
    }

    /** Throws an exception that points at the fault, unless this is a message selector. */
    public static void checkSelector(String selector) throws InvalidSelectorException {
        Source.compile(selector);
    }
}
