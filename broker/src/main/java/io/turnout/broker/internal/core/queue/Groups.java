package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.message.Message;
import io.turnout.internal.mapping.JmsHeaders;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps each message group on one consumer, and holds a group back while one of its messages backs off. */
final class Groups {
    /** Past this many, the group that has been quiet longest is free to move. */
    private static final int MAX_GROUPS = 65_536;

    private final Map<Object, Consumer> owners = new LinkedHashMap<>(4, 0.75f, true);
    private final Map<Object, Integer> held = new HashMap<>();

    static @Nullable Object of(Message message) {
        return message.content().properties().header(JmsHeaders.GROUP_ID) instanceof String group ? group : null;
    }

    boolean isOpenTo(Object group, Consumer consumer) {
        return !held.containsKey(group) && owners.getOrDefault(group, consumer) == consumer;
    }

    /** Records a delivery, and says whether that set some group free. A negative sequence closes its group. */
    boolean assign(Object group, Consumer consumer, Message message) {
        if (message.content().properties().header(JmsHeaders.GROUP_SEQ) instanceof Number n && n.longValue() < 0) {
            return owners.remove(group) != null;
        }
        owners.put(group, consumer);
        if (owners.size() > MAX_GROUPS) {
            // The old owner may still take the group's waiting messages, so no cursor has to move.
            owners.remove(owners.keySet().iterator().next());
        }
        return false;
    }

    /** Frees the consumer's groups, and says whether it had any. */
    boolean disown(Consumer consumer) {
        return owners.values().removeIf(owner -> owner == consumer);
    }

    void hold(Object group) {
        held.merge(group, 1, Integer::sum);
    }

    void letGo(Object group) {
        held.computeIfPresent(group, (name, count) -> count == 1 ? null : count - 1);
    }
}
