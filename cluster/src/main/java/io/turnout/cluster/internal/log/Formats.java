package io.turnout.cluster.internal.log;

import io.turnout.broker.internal.store.log.StoreIdentity;
import java.util.List;

/** The format versions that a release can read and write. */
public record Formats(int oldest, int newest) {
    public static final Formats OWN = new Formats(1, StoreIdentity.FORMAT_VERSION);

    public boolean includes(int format) {
        return oldest <= format && format <= newest;
    }

    /**
     * What a new leader writes: the newest that all members can read, and the current one unless all have said.
     *
     * @param heard from the members that answer, the leader among them
     */
    public static int choose(int current, List<Formats> heard, int members) {
        int common = heard.stream().mapToInt(Formats::newest).min().orElse(current);
        return heard.size() == members ? Math.max(current, common) : current;
    }

    @Override
    public String toString() {
        return oldest == newest ? "only format " + newest : "formats " + oldest + " to " + newest;
    }
}
