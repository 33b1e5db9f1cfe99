package io.turnout.jms.internal.session;

import io.turnout.jms.internal.destination.TurnoutDestination;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a session has sent lately, so that only its first send to each must wait for the broker's verdict. */
final class KnownDestinations {
    static final int MOST_REMEMBERED = 16_384;

    private static final class Use {
        long lastSequence;
    }

    private final Map<TurnoutDestination, Use> uses = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

    boolean contains(TurnoutDestination destination) {
        return uses.containsKey(destination);
    }

    void used(TurnoutDestination destination, long sequence) {
        uses.computeIfAbsent(destination, unused -> new Use()).lastSequence = sequence;
        if (uses.size() > MOST_REMEMBERED) {
            uses.remove(uses.keySet().iterator().next());
        }
    }

    /** Makes the refused send's destination unknown again, and returns it if it can be told which that was. */
    @Nullable
    TurnoutDestination refused(long sequence) {
        for (Map.Entry<TurnoutDestination, Use> entry : uses.entrySet()) {
            if (entry.getValue().lastSequence == sequence) {
                TurnoutDestination destination = entry.getKey();
                uses.remove(destination);
                return destination;
            }
        }
        uses.clear();
        return null;
    }
}
