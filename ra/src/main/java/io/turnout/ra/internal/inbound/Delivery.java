package io.turnout.ra.internal.inbound;

import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** One message's way through an endpoint, between the calls that let the container begin and end its transaction. */
final class Delivery {
    static final Method ON_MESSAGE = MessageListener.class.getMethods()[0];

    private final Message message;
    private final @Nullable Enlistment enlistment;
    private Runnable inTransaction = () -> {};

    Delivery(Message message, @Nullable Enlistment enlistment) {
        this.message = message;
        this.enlistment = enlistment;
    }

    /** Runs the action on the bean's thread, once any transaction has begun. */
    void beforeTheBean(Runnable action) {
        inTransaction = action;
    }

    /** Returns false if the server has no endpoint to spare. One is taken for each message, so idle sessions hold none. */
    boolean tryOn(MessageEndpointFactory endpoints) throws ResourceException, NoSuchMethodException {
        MessageEndpoint endpoint;
        try {
            endpoint = endpoints.createEndpoint(enlistment);
        } catch (UnavailableException busy) {
            return false;
        }
        try (Step release = endpoint::release;
                Step end = endpoint::afterDelivery) {
            endpoint.beforeDelivery(ON_MESSAGE);
            // Some servers only log a failure to enlist, and the message would then be acknowledged come what may.
            if (enlistment != null && !enlistment.isInBranch()) {
                throw new ResourceException("The server did not enlist the session in the bean's transaction");
            }
            inTransaction.run();
            ((MessageListener) endpoint).onMessage(message);
        }
        return true;
    }

    private interface Step extends AutoCloseable {
        @Override
        void close() throws ResourceException;
    }
}
