package io.turnout.broker.internal.core.queue;

/** Why a message left its queue undelivered. */
public enum DeathReason {
    REJECTED("rejected"),
    EXPIRED("expired"),
    MAX_LENGTH("maxlen"),
    DELIVERY_LIMIT("delivery_limit");

    private final String wireName;

    DeathReason(String wireName) {
        this.wireName = wireName;
    }

    /** The reason as it stands in {@code x-death}. */
    public String wireName() {
        return wireName;
    }
}
