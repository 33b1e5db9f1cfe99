package io.turnout.broker.internal.core.message;

/** The protocol that a message arrived on, which says how its body is encoded. */
public enum Protocol {
    AMQP_0_9_1(0),
    AMQP_1_0(1);

    private final int tag;

    Protocol(int tag) {
        this.tag = tag;
    }

    /** The number that stands for this protocol in the log. */
    public int tag() {
        return tag;
    }

    public static Protocol ofTag(int tag) {
        return switch (tag) {
            case 0 -> AMQP_0_9_1;
            case 1 -> AMQP_1_0;
            default -> throw new IllegalArgumentException("unknown protocol tag " + tag);
        };
    }
}
