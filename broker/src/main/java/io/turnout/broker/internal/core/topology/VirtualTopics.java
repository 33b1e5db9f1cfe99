package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.access.Rights;
import io.turnout.internal.mapping.VendorNames;
import io.turnout.internal.mapping.WireNames;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * ActiveMQ's virtual topics: the queue {@code Consumer.A.VirtualTopic.T} gets what is published to the topic {@code
 * VirtualTopic.T}. The binding follows from the name, so it is not logged.
 */
public final class VirtualTopics {
    private static final Pattern QUEUE = Pattern.compile("(?s)Consumer\\.[^.]+\\.(VirtualTopic\\..+)");

    private VirtualTopics() {}

    /** Refuses a user who would get, by making a queue of this name, a topic that they may not read. */
    public static void checkMayCreate(String queue, Rights rights) {
        String topic = topicOf(queue);
        if (topic != null) {
            rights.checkExchange(Permission.READ, WireNames.TOPIC_EXCHANGE);
            rights.checkTopic(Permission.READ, WireNames.TOPIC_EXCHANGE, topic);
        }
    }

    /** The binding key, or null if the name is that of an ordinary queue. */
    public static @Nullable String topicOf(String queue) {
        Matcher name = QUEUE.matcher(queue);
        return name.matches() ? VendorNames.topicKey(name.group(1)) : null;
    }

    static void bind(VirtualHost host, QueueNode node) {
        String topic = topicOf(node.name());
        if (topic != null) {
            host.bindings().link(host.exchanges().get(WireNames.TOPIC_EXCHANGE), node, topic, Map.of(), null);
        }
    }
}
