package io.turnout.broker.internal.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Verifies the store of a stopped broker, down to every live message, and changes nothing. */
public final class StoreCheck {
    private StoreCheck() {}

    /** Damage is reported in the result. A folder that is locked, newer or beyond repair is an exception for users. */
    public static Report check(Path directory) throws IOException {
        return Inspection.of(
                directory,
                (disk, found) -> new Report(
                        found.segments.size(),
                        found.segments.values().stream()
                                .mapToLong(Long::longValue)
                                .sum(),
                        found.state.definitionCount(),
                        found.soundMessages,
                        found.state.entryCount(),
                        found.state.branchCount(),
                        List.copyOf(found.problems)));
    }

    /**
     * What a store holds, and what is wrong with it.
     *
     * @param messages the live messages that could be read
     * @param entries their places in durable queues
     * @param problems one phrase for each piece of damage; a torn tail is none
     */
    public record Report(
            int segments,
            long logBytes,
            int definitions,
            long messages,
            long entries,
            int preparedBranches,
            List<String> problems) {
        public boolean sound() {
            return problems.isEmpty();
        }
    }
}
