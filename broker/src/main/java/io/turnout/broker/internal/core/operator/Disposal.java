package io.turnout.broker.internal.core.operator;

/** What a {@link Move} does with each message. */
public sealed interface Disposal {
    /** Sends it to this queue. */
    record To(String queue) implements Disposal {}

    /** Sends a dead letter back to the queue in which it last died, and to no other subscriber of its topic. */
    record Replay() implements Disposal {}

    record Delete() implements Disposal {}
}
