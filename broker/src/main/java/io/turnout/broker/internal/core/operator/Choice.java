package io.turnout.broker.internal.core.operator;

import io.turnout.internal.selector.Selector;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which of a queue's ready messages an operator means.
 *
 * @param ids empty for any
 */
public record Choice(@Nullable Selector selector, Set<Long> ids, long limit) {
    public Choice {
        limit = ids.isEmpty() ? limit : Math.min(limit, ids.size());
    }

    boolean includes(long id) {
        return ids.isEmpty() || ids.contains(id);
    }
}
