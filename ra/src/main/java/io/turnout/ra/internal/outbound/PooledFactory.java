package io.turnout.ra.internal.outbound;

import io.turnout.jms.ContainerConnectionFactory;
import io.turnout.jms.container.SessionLoan;
import io.turnout.ra.internal.connection.Target;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.resource.Referenceable;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ManagedConnectionFactory;
import java.io.Serializable;
import javax.naming.Reference;
import org.jspecify.annotations.Nullable;

/** The connection factory in JNDI. It borrows each session from the server's pool. */
public class PooledFactory extends ContainerConnectionFactory implements Serializable, Referenceable {
    private static final long serialVersionUID = 1;

    private final ManagedConnectionFactory source;
    private final ConnectionManager manager;
    private final Target target;
    private @Nullable Reference reference;

    public PooledFactory(ManagedConnectionFactory source, ConnectionManager manager, Target target) {
        this.source = source;
        this.manager = manager;
        this.target = target;
    }

    public Target target() {
        return target;
    }

    @Override
    protected SessionLoan borrow(@Nullable String user, @Nullable String password) throws JMSException {
        try {
            return (SessionLoan) manager.allocateConnection(
                    source, user == null || user.isBlank() ? null : new Credentials(user, password));
        } catch (ResourceException e) {
            throw explain(e);
        }
    }

    /** Servers wrap the client's exception in several of their own, which say less. */
    private static JMSException explain(ResourceException failure) {
        Throwable cause = failure;
        while (!(cause instanceof JMSException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        String text = cause instanceof JMSException ? cause.getMessage() : failure.getMessage();
        JMSException explained = cause instanceof JMSSecurityException
                ? new JMSSecurityException(text)
                : cause instanceof InvalidClientIDException
                        ? new InvalidClientIDException(text)
                        : new JMSException(text);
        explained.setLinkedException(failure);
        explained.initCause(failure);
        return explained;
    }

    @Override
    public @Nullable Reference getReference() {
        return reference;
    }

    @Override
    public void setReference(Reference reference) {
        this.reference = reference;
    }
}
