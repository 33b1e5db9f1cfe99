package io.turnout.broker.internal.routing;

import io.turnout.broker.exchange.Binding;
import io.turnout.broker.exchange.ExchangeType;
import io.turnout.broker.exchange.Router;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The exchange types that a broker offers: the built-in ones and those on its class path. */
public final class ExchangeTypes {
    private final Map<String, ExchangeType> byName = new HashMap<>();

    private ExchangeTypes() {}

    /**
     * Finds the types.
     *
     * @throws IllegalStateException if two of them have the same name
     */
    public static ExchangeTypes load() {
        ExchangeTypes types = new ExchangeTypes();
        types.register(new BuiltIn("direct"));
        types.register(new BuiltIn("fanout"));
        types.register(new BuiltIn("topic"));
        types.register(new BuiltIn("headers"));
        types.register(new BuiltIn("x-consistent-hash"));
        ServiceLoader.load(ExchangeType.class).forEach(types::register);
        return types;
    }

    public List<String> names() {
        return byName.keySet().stream().sorted().toList();
    }

    public @Nullable ExchangeType find(String name) {
        return byName.get(name);
    }

    private void register(ExchangeType type) {
        ExchangeType earlier = byName.putIfAbsent(type.name(), type);
        if (earlier != null) {
            throw new IllegalStateException("exchange type '" + type.name() + "' is provided by both "
                    + earlier.getClass().getName() + " and " + type.getClass().getName()
                    + "; rename one or take it off the class path");
        }
    }

    private record BuiltIn(String name) implements ExchangeType {
        @Override
        public <B extends Binding> Router<B> newRouter(Map<String, @Nullable Object> exchangeArguments) {
            return switch (name) {
                case "direct" -> new DirectRouter<>();
                case "fanout" -> new FanoutRouter<>();
                case "topic" -> new TopicRouter<>();
                case "headers" -> new HeadersRouter<>();
                default -> new ConsistentHashRouter<>(exchangeArguments);
            };
        }
    }
}
