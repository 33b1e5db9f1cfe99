package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.topology.DuplicateId;
import io.turnout.broker.internal.core.topology.Publication;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A publication that has passed every check, and the queues that it is bound for.
 *
 * @param repeats later copies of it that its sender has asked for
 */
public record Routed(
        Publication publication,
        List<Queue> queues,
        List<Publication> repeats,
        @Nullable DuplicateId duplicateId) {
    Routed with(Publication changed, List<Queue> changedQueues) {
        return new Routed(changed, changedQueues, repeats, duplicateId);
    }

    /** The publication and each of its repeats, as sends of their own. */
    List<Routed> unrolled() {
        if (repeats.isEmpty()) {
            return List.of(this);
        }
        List<Routed> sends = new ArrayList<>(List.of(new Routed(publication, queues, List.of(), duplicateId)));
        repeats.forEach(repeat -> sends.add(new Routed(repeat, queues, List.of(), null)));
        return sends;
    }
}
