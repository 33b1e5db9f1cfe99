package io.turnout.broker.internal.core.topology;

import io.turnout.broker.exchange.Router;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An exchange and the bindings that lead from it. */
public final class Exchange extends Node {
    static final String DELAYED_TYPE = "x-delayed-message";
    static final String DELAYED_ROUTING_ARGUMENT = "x-delayed-type";
    static final String ALTERNATE_ARGUMENT = "alternate-exchange";

    private final ExchangeDeclaration declaration;
    private final String routingType;
    private final boolean routesByTopic;
    private final boolean delays;
    final Router<Link> router;
    final Set<Link> outbound = new LinkedHashSet<>();

    /** The ID of its definition, or 0 if it is not logged. */
    long loggedId;

    @Nullable
    String alternate;

    Exchange(ExchangeDeclaration declaration, String routingType, Router<Link> router) {
        this.declaration = declaration;
        this.router = router;
        this.routingType = routingType;
        this.routesByTopic = routingType.equals("topic");
        this.delays = declaration.type().equals(DELAYED_TYPE);
        this.alternate = declaration.arguments().get(ALTERNATE_ARGUMENT) instanceof String name ? name : null;
    }

    @Override
    public String name() {
        return declaration.name();
    }

    public ExchangeDeclaration declaration() {
        return declaration;
    }

    /** Its type, or for a delayed exchange the type that it routes as. */
    public String routingType() {
        return routingType;
    }

    /** Whether topic permissions apply to it. */
    public boolean routesByTopic() {
        return routesByTopic;
    }

    /** Whether it honours the {@code x-delay} header. */
    public boolean delays() {
        return delays;
    }

    public Collection<Link> bindings() {
        return Collections.unmodifiableSet(outbound);
    }

    @Override
    boolean survivesRestart() {
        return declaration.durable();
    }
}
