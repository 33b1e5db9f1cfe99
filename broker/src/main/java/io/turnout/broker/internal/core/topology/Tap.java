package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import java.util.List;

/** Sees the messages that enter and leave a vhost. It is called in the middle of that work, and must put off its own. */
public interface Tap {
    void published(Publication publication, List<Queue> queues, String connection, String user);

    void delivering(Entry entry, Consumer consumer);
}
