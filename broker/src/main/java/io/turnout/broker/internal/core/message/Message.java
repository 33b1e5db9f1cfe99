package io.turnout.broker.internal.core.message;

/** A message with its permanent ID. IDs rise with arrival, so they also give the order within a queue. */
public final class Message {
    /** About what the objects around a message's bytes take on the heap. */
    private static final int OVERHEAD_BYTES = 256;

    private final long id;
    private final Address address;
    private final Content content;
    private final Handling handling;
    private int holders;

    public Message(long id, Address address, Content content, Handling handling) {
        this.id = id;
        this.address = address;
        this.content = content;
        this.handling = handling;
    }

    public long id() {
        return id;
    }

    public Address address() {
        return address;
    }

    public Content content() {
        return content;
    }

    public Handling handling() {
        return handling;
    }

    public long footprintBytes() {
        return (long) content.size() + OVERHEAD_BYTES;
    }

    /** Counts one more queue that keeps this in memory, and says whether it is the first. Core thread only. */
    public boolean hold() {
        return holders++ == 0;
    }

    /** Undoes {@link #hold}, and says whether that was the last holder. Core thread only. */
    public boolean release() {
        return --holders == 0;
    }
}
