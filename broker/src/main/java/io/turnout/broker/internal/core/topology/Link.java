package io.turnout.broker.internal.core.topology;

import io.turnout.broker.exchange.Binding;
import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.selector.Selector;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A binding. */
public final class Link implements Binding {
    /** What makes two bindings to one destination the same. */
    record Identity(Exchange source, String key, Object arguments) {
        static Identity of(Exchange source, String key, Map<String, @Nullable Object> arguments) {
            return new Identity(source, key, FieldTables.canonical(arguments));
        }
    }

    private final Identity identity;
    private final Node target;
    private final Map<String, @Nullable Object> arguments;
    final @Nullable Selector selector;

    /** The ID of its definition, or 0 if it is not logged. */
    long loggedId;

    Link(Identity identity, Node target, Map<String, @Nullable Object> arguments, @Nullable Selector selector) {
        this.identity = identity;
        this.target = target;
        this.arguments = arguments;
        this.selector = selector;
    }

    Identity identity() {
        return identity;
    }

    public Exchange source() {
        return identity.source();
    }

    public @Nullable Selector selector() {
        return selector;
    }

    public Node target() {
        return target;
    }

    @Override
    public String key() {
        return identity.key();
    }

    @Override
    public Map<String, @Nullable Object> arguments() {
        return arguments;
    }

    @Override
    public String destination() {
        return target.name();
    }
}
