package io.turnout.jms.internal.context;

import io.turnout.jms.internal.classic.ContainerConnection;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;

/** A context in a web or EJB container, whose connection does most of the refusing. */
public final class ContainerContext extends TurnoutContext {
    private ContainerContext(ContainerConnection connection) {
        super(connection, AUTO_ACKNOWLEDGE);
    }

    public static JMSContext open(ContainerConnection connection) throws JMSException {
        ContainerContext context = new ContainerContext(connection);
        context.session();
        return context;
    }

    @Override
    public JMSContext createContext(int mode) {
        throw new IllegalStateRuntimeException(
                "A web or EJB container allows one session on a connection. Ask the connection factory for a context");
    }
}
