package io.turnout.jms.internal.classic;

import jakarta.jms.IllegalStateException;

/** Which of the JMS 1.0.2 interfaces an object was made through, and so what it must refuse. */
public enum Domain {
    ANY,
    QUEUE,
    TOPIC;

    void checkQueues(String operation) throws IllegalStateException {
        if (this == TOPIC) {
            throw new IllegalStateException(operation + " is for queues, but this object was made for topics only");
        }
    }

    void checkTopics(String operation) throws IllegalStateException {
        if (this == QUEUE) {
            throw new IllegalStateException(operation + " is for topics, but this object was made for queues only");
        }
    }
}
