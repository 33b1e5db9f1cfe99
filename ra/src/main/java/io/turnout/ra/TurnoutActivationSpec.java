package io.turnout.ra;

import io.turnout.ra.internal.connection.Target;
import io.turnout.ra.internal.inbound.Intake;
import io.turnout.ra.internal.settings.ForeignProperties;
import io.turnout.ra.internal.settings.Values;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The activation properties of a message-driven bean. No setter changes another property, and no getter has a default. */
public class TurnoutActivationSpec extends ConnectionSettings implements ActivationSpec {
    private static final long serialVersionUID = 1;

    private @Nullable String destinationLookup;
    private @Nullable String destination;
    private @Nullable String destinationType;
    private @Nullable String useJndi;
    private @Nullable String connectionFactoryLookup;
    private @Nullable String messageSelector;
    private @Nullable String acknowledgeMode;
    private @Nullable String subscriptionDurability;
    private @Nullable String subscriptionName;
    private @Nullable String shareSubscriptions;
    private @Nullable String maxSession;
    private @Nullable String maxSessions;
    private @Nullable String maxPoolDepth;
    private @Nullable String useLocalTx;
    private @Nullable String useJndiInCapitals;
    private @Nullable String clientIdInCapitals;
    private final ForeignProperties foreign = new ForeignProperties();
    private transient @Nullable ResourceAdapter adapter;

    /** Kept for recovery, whose thread may not see the application's names. */
    private volatile @Nullable Target lookedUp;

    @Override
    public void validate() throws InvalidPropertyException {
        new SpecReader(this);
    }

    final Intake intake(MessageEndpointFactory endpoints) throws InvalidPropertyException {
        return new SpecReader(this).intake(endpoints);
    }

    final Target target(Target adapters) throws InvalidPropertyException {
        String factory = Values.first(connectionFactoryLookup);
        if (factory != null && lookedUp == null) {
            lookedUp = SpecReader.targetOfFactory(factory);
        }
        return own().over(Objects.requireNonNullElse(lookedUp, adapters)).check();
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    @Override
    public void setResourceAdapter(ResourceAdapter adapter) {
        this.adapter = adapter;
    }

    public @Nullable String getDestinationLookup() {
        return destinationLookup;
    }

    /** The JNDI name of the queue or topic. */
    public void setDestinationLookup(@Nullable String destinationLookup) {
        this.destinationLookup = destinationLookup;
    }

    public @Nullable String getDestination() {
        return destination;
    }

    /** A JNDI name or the name on the broker, as {@code useJndi} says. */
    public void setDestination(@Nullable String destination) {
        this.destination = destination;
    }

    public @Nullable String getDestinationType() {
        return destinationType;
    }

    public void setDestinationType(@Nullable String destinationType) {
        this.destinationType = destinationType;
    }

    public @Nullable String getUseJndi() {
        return useJndi;
    }

    public void setUseJndi(@Nullable String useJndi) {
        this.useJndi = useJndi;
    }

    public @Nullable String getConnectionFactoryLookup() {
        return connectionFactoryLookup;
    }

    /** The JNDI name of a factory whose broker and login to use in place of the adapter's. */
    public void setConnectionFactoryLookup(@Nullable String connectionFactoryLookup) {
        this.connectionFactoryLookup = connectionFactoryLookup;
    }

    public @Nullable String getMessageSelector() {
        return messageSelector;
    }

    public void setMessageSelector(@Nullable String messageSelector) {
        this.messageSelector = messageSelector;
    }

    public @Nullable String getAcknowledgeMode() {
        return acknowledgeMode;
    }

    public void setAcknowledgeMode(@Nullable String acknowledgeMode) {
        this.acknowledgeMode = acknowledgeMode;
    }

    public @Nullable String getSubscriptionDurability() {
        return subscriptionDurability;
    }

    public void setSubscriptionDurability(@Nullable String subscriptionDurability) {
        this.subscriptionDurability = subscriptionDurability;
    }

    public @Nullable String getSubscriptionName() {
        return subscriptionName;
    }

    public void setSubscriptionName(@Nullable String subscriptionName) {
        this.subscriptionName = subscriptionName;
    }

    public @Nullable String getShareSubscriptions() {
        return shareSubscriptions;
    }

    /** Whether beans and servers share a non-durable subscription by its name. */
    public void setShareSubscriptions(@Nullable String shareSubscriptions) {
        this.shareSubscriptions = shareSubscriptions;
    }

    public @Nullable String getMaxSession() {
        return maxSession;
    }

    /** How many messages are delivered at once. */
    public void setMaxSession(@Nullable String maxSession) {
        this.maxSession = maxSession;
    }

    public @Nullable String getMaxSessions() {
        return maxSessions;
    }

    /** Another spelling of {@link #setMaxSession}. */
    public void setMaxSessions(@Nullable String maxSessions) {
        this.maxSessions = maxSessions;
    }

    public @Nullable String getMaxPoolDepth() {
        return maxPoolDepth;
    }

    /** IBM MQ's spelling of {@link #setMaxSession}. Without it, a bean that sets 1 would lose its order. */
    public void setMaxPoolDepth(@Nullable String maxPoolDepth) {
        this.maxPoolDepth = maxPoolDepth;
    }

    public @Nullable String getUseLocalTx() {
        return useLocalTx;
    }

    /** Whether to acknowledge after the bean's transaction has committed, and not within it. */
    public void setUseLocalTx(@Nullable String useLocalTx) {
        this.useLocalTx = useLocalTx;
    }

    /** Artemis's spelling of {@code useJndi}. */
    public void setUseJNDI(@Nullable String useJndi) {
        this.useJndiInCapitals = useJndi;
    }

    final @Nullable String useJndiInCapitals() {
        return useJndiInCapitals;
    }

    /** Artemis's spelling of {@code clientId}. Without it, beans that differ only in this would split one subscription. */
    public void setClientID(@Nullable String clientId) {
        this.clientIdInCapitals = clientId;
    }

    /** ActiveMQ's. It is refused, with what to do instead. */
    public void setMaximumRedeliveries(@Nullable String value) {
        foreign.put("maximumRedeliveries", value);
    }

    /** ActiveMQ's. It is refused, with what to do instead. */
    public void setInitialRedeliveryDelay(@Nullable String value) {
        foreign.put("initialRedeliveryDelay", value);
    }

    /** ActiveMQ's. It is refused, with what to do instead. */
    public void setBackOffMultiplier(@Nullable String value) {
        foreign.put("backOffMultiplier", value);
    }

    /** ActiveMQ's. It is refused, with what to do instead. */
    public void setMaximumRedeliveryDelay(@Nullable String value) {
        foreign.put("maximumRedeliveryDelay", value);
    }

    /** Artemis's. It is refused, with what to do instead. */
    public void setConnectionParameters(@Nullable String value) {
        foreign.put("connectionParameters", value);
    }

    /** IBM MQ's. It is refused, with what to do instead. */
    public void setHostName(@Nullable String value) {
        foreign.put("hostName", value);
    }

    /** IBM MQ's. It is refused, with what to do instead. */
    public void setConnectionNameList(@Nullable String value) {
        foreign.put("connectionNameList", value);
    }

    final ForeignProperties foreign() {
        return foreign;
    }

    @Override
    final Target own() {
        Target own = super.own();
        return new Target(own.url(), own.user(), own.password(), Values.first(own.clientId(), clientIdInCapitals));
    }
}
