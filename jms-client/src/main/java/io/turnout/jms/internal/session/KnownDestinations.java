package io.turnout.jms.internal.session;

import io.turnout.jms.internal.destination.TurnoutDestination;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a session has sent lately, so that only its first send to each must wait for the broker's verdict. */
final class KnownDestinations {
    static final int MOST_REMEMBERED = 16_384;

    private static final class Use {
        long lastSequence;
        boolean repeated;
    }

    /** Oldest first. Reordering it on each send is slow once it has outgrown the processor's cache. */
    private final Map<TurnoutDestination, Use> uses = new LinkedHashMap<>();

    boolean contains(TurnoutDestination destination) {
        return uses.containsKey(destination);
    }

    void used(TurnoutDestination destination, long sequence) {
        Use use = uses.get(destination);
        if (use == null) {
            makeRoom();
            use = new Use();
            uses.put(destination, use);
        } else {
            use.repeated = true;
        }
        use.lastSequence = sequence;
    }

    /** Forgets the oldest that has not been used again. Those that have go to the back. */
    private void makeRoom() {
        while (uses.size() >= MOST_REMEMBERED) {
            TurnoutDestination oldest = uses.keySet().iterator().next();
            Use use = Objects.requireNonNull(uses.remove(oldest));
            if (use.repeated) {
                use.repeated = false;
                uses.put(oldest, use);
            }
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
