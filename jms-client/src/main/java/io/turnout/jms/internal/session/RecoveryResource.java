package io.turnout.jms.internal.session;

import io.turnout.jms.internal.wire.Answer;
import io.turnout.jms.internal.wire.Link;
import jakarta.jms.JMSException;
import java.util.Map;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** An XA resource that connects for each request, so that it outlasts any outage and has nothing to close. */
public final class RecoveryResource extends BranchCompletion {
    public interface Connector {
        Link connect() throws JMSException;
    }

    private final Connector connector;

    public RecoveryResource(Connector connector) {
        this.connector = connector;
    }

    @Override
    Answer ask(String operation, Map<String, @Nullable Object> arguments) throws JMSException {
        Link link = connector.connect();
        try {
            return link.requestOnce(operation, arguments);
        } finally {
            link.close();
        }
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        throw noSession();
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        throw noSession();
    }

    private static XAException noSession() {
        return failure(XAException.XAER_PROTO, "A recovery resource does no work. Enlist an XASession's resource");
    }
}
