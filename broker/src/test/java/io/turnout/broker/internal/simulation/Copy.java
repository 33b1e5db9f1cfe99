package io.turnout.broker.internal.simulation;

/** A letter in a queue. A dead letter keeps the name of the queue that it died in, since that move may come late. */
record Copy(String queue, Letter letter) implements Comparable<Copy> {
    @Override
    public int compareTo(Copy other) {
        int byNumber = Integer.compare(letter.number(), other.letter.number());
        return byNumber != 0 ? byNumber : queue.compareTo(other.queue);
    }

    @Override
    public String toString() {
        return letter.number() + " in " + queue;
    }
}
