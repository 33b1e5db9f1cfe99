package io.turnout.broker.internal.core.index;

/** Says that the indexed field of a message has a value with this hash. Ordered by hash, then by ID. */
public record Posting(int hash, long id) implements Comparable<Posting> {
    @Override
    public int compareTo(Posting other) {
        return hash != other.hash ? Integer.compare(hash, other.hash) : Long.compare(id, other.id);
    }
}
