package io.turnout.ra.internal.inbound;

import io.turnout.ra.internal.connection.Connections;
import io.turnout.ra.internal.connection.Target;
import io.turnout.ra.internal.settings.Values;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An adapter's active beans. */
public final class Activations {
    /** By identity, since a server may give equal specs to different beans. */
    private record Key(ActivationSpec spec, MessageEndpointFactory endpoints) {
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && spec == that.spec && endpoints == that.endpoints;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(spec);
        }
    }

    private final BootstrapContext context;
    private final Connections connections;
    private final Scheduler scheduler;
    private final Map<Key, Activation> active = new HashMap<>();

    public Activations(BootstrapContext context, Connections connections) {
        this.context = context;
        this.connections = connections;
        this.scheduler = new Scheduler(context);
    }

    public void start(ActivationSpec spec, MessageEndpointFactory endpoints, Target target, Intake intake)
            throws ResourceException {
        Bean bean = new Bean(endpoints, context);
        Activation activation;
        synchronized (this) {
            checkNameIsFree(intake.subscription());
            activation = new Activation(bean, intake, connections.acquire(target), scheduler);
            active.put(new Key(spec, endpoints), activation);
        }
        try {
            activation.start();
        } catch (JMSException | RuntimeException e) {
            stop(spec, endpoints);
            throw refusal(e, intake);
        }
    }

    private void checkNameIsFree(Intake.@Nullable Subscription wanted) throws InvalidPropertyException {
        if (wanted != null
                && wanted.derived()
                && active.values().stream().anyMatch(other -> wanted.equals(other.intake.subscription()))) {
            throw Values.invalid("subscriptionName", "is needed, since another bean has the name " + wanted.name());
        }
    }

    private static ResourceException refusal(Exception cause, Intake intake) {
        String property;
        if (cause instanceof JMSSecurityException) {
            property = "user";
        } else if (cause instanceof InvalidClientIDException) {
            property = "clientId";
        } else if (cause instanceof InvalidSelectorException) {
            property = "messageSelector";
        } else if (cause instanceof InvalidDestinationException || intake.subscription() == null) {
            property = "destination";
        } else {
            property = "subscriptionName";
        }
        return Values.invalid(property, "was refused by the broker", cause);
    }

    /** Returns once the running deliveries have finished, or at once to one of them. */
    public void stop(ActivationSpec spec, MessageEndpointFactory endpoints) {
        Activation activation;
        synchronized (this) {
            activation = active.remove(new Key(spec, endpoints));
        }
        if (activation != null) {
            activation.stop(() -> connections.release(activation.shared));
        }
    }

    public void close() {
        List<Key> left;
        synchronized (this) {
            left = List.copyOf(active.keySet());
        }
        left.forEach(key -> stop(key.spec(), key.endpoints()));
        scheduler.close();
    }
}
