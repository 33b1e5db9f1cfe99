package io.turnout.broker.internal.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.broker.exchange.Binding;
import io.turnout.broker.exchange.RoutedMessage;
import io.turnout.broker.exchange.Router;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends each message along one binding, chosen by a hash and weighted by the binding keys. In this rendezvous hashing
 * every destination draws a lot from its name and the hashed value, and the lowest wins. The choice therefore does not
 * depend on the order of binding, and a change moves only the values that the changed destination wins or loses.
 */
final class ConsistentHashRouter<B extends Binding> implements Router<B> {
    private static final Set<String> PROPERTIES = Set.of("correlation_id", "message_id", "timestamp");

    private final @Nullable String header;
    private final @Nullable String property;
    private final Map<B, Shard<B>> shards = new LinkedHashMap<>();

    private record Shard<B>(B binding, long seed, double inverseWeight) {}

    ConsistentHashRouter(Map<String, @Nullable Object> exchangeArguments) {
        header = stringArgument(exchangeArguments, "hash-header");
        property = stringArgument(exchangeArguments, "hash-property");
        if (header != null && property != null) {
            throw new IllegalArgumentException("hash-header and hash-property are mutually exclusive");
        }
        if (property != null && !PROPERTIES.contains(property)) {
            throw new IllegalArgumentException("Unsupported property: " + property);
        }
    }

    private static @Nullable String stringArgument(Map<String, @Nullable Object> arguments, String name) {
        Object value = arguments.get(name);
        if (value != null && !(value instanceof String)) {
            throw new IllegalArgumentException(name + " must be a string, but is a " + ErlangText.typeName(value));
        }
        return (String) value;
    }

    @Override
    public void add(B binding) {
        if (!binding.key().matches("[+-]?[0-9]+")) {
            throw new IllegalArgumentException(
                    "The binding key must be an integer: " + ErlangText.value(binding.key()));
        }
        double weight = Double.parseDouble(binding.key());
        if (weight < 1) {
            throw new IllegalArgumentException("The binding key must be greater than 0");
        }
        long seed =
                UUID.nameUUIDFromBytes(binding.destination().getBytes(UTF_8)).getMostSignificantBits();
        shards.put(binding, new Shard<>(binding, seed, 1 / weight));
    }

    @Override
    public void remove(B binding) {
        shards.remove(binding);
    }

    @Override
    public void route(String routingKey, RoutedMessage message, Consumer<B> matches) {
        Object value = hashedValue(routingKey, message);
        long hash = mix(value == null ? 0 : HeaderValues.normal(value).hashCode());
        B winner = null;
        double lowest = Double.POSITIVE_INFINITY;
        for (Shard<B> shard : shards.values()) {
            double uniform = (mix(hash ^ shard.seed()) >>> 11) * 0x1p-53;
            // A lot is never below this bound, which spares the logarithm for all but a few.
            if (uniform * shard.inverseWeight() < lowest) {
                double lot = -StrictMath.log1p(-uniform) * shard.inverseWeight();
                if (lot < lowest) {
                    lowest = lot;
                    winner = shard.binding();
                }
            }
        }
        if (winner != null) {
            matches.accept(winner);
        }
    }

    private @Nullable Object hashedValue(String routingKey, RoutedMessage message) {
        if (header != null) {
            return message.header(header);
        }
        return property != null ? message.property(property) : routingKey;
    }

    /** The SplitMix64 finalizer. Changing it would send users' keys to other queues after an upgrade. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
