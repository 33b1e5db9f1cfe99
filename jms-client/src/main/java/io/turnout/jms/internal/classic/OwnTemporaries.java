package io.turnout.jms.internal.classic;

import io.turnout.jms.internal.destination.TemporaryOwner;
import io.turnout.jms.internal.destination.TurnoutDestination;
import io.turnout.jms.internal.destination.TurnoutTemporaryQueue;
import io.turnout.jms.internal.destination.TurnoutTemporaryTopic;
import io.turnout.jms.internal.wire.Log;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The temporary destinations of one {@link ContainerConnection}, which end with it although the real one lives on. */
final class OwnTemporaries implements TemporaryOwner {
    private interface Deletion {
        void run() throws JMSException;
    }

    private final Map<String, Deletion> byName = new ConcurrentHashMap<>();

    TemporaryQueue keep(TemporaryQueue queue) throws JMSException {
        byName.put(queue.getQueueName(), queue::delete);
        return new TurnoutTemporaryQueue(queue.getQueueName(), this);
    }

    TemporaryTopic keep(TemporaryTopic topic) throws JMSException {
        byName.put(topic.getTopicName(), topic::delete);
        return new TurnoutTemporaryTopic(topic.getTopicName(), this);
    }

    @Override
    public void delete(TurnoutDestination destination) throws JMSException {
        Deletion deletion = byName.get(destination.name());
        if (deletion != null) {
            deletion.run();
            byName.remove(destination.name());
        }
    }

    void deleteAll() {
        byName.forEach((name, deletion) -> {
            try {
                deletion.run();
            } catch (JMSException e) {
                Log.CONNECTION
                        .logger()
                        .log(Level.WARNING, () -> name + " stays until the pool's connection ends: " + e.getMessage());
            }
        });
        byName.clear();
    }
}
