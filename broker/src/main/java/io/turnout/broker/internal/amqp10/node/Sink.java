package io.turnout.broker.internal.amqp10.node;

import io.turnout.broker.internal.core.session.Client;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.jspecify.annotations.Nullable;

/**
 * The target of a link that a client sends on.
 *
 * @param target as the broker states it back
 * @param place null for the anonymous relay, where each message names its own
 */
public record Sink(
        Target target, @Nullable Place place, @Nullable DynamicNode dynamic) {
    public static Sink open(Client client, Target asked) {
        Symbol[] capabilities = asked.getCapabilities();
        Target target =
                new Target().setAddress(asked.getAddress()).setCapabilities(Capabilities.honoured(capabilities));
        DynamicNode dynamic = asked.isDynamic() ? DynamicNode.create(client, capabilities) : null;
        if (dynamic != null) {
            target.setAddress(dynamic.address()).setDynamic(true).setDynamicNodeProperties(DynamicNode.properties());
        }
        // Some clients cannot leave the address out, and send an empty one.
        if (target.getAddress() == null || target.getAddress().isEmpty()) {
            return new Sink(target, null, null);
        }
        Place place = Place.of(client, target.getAddress(), capabilities);
        place.checkWritable(client);
        return new Sink(target, place, dynamic);
    }
}
