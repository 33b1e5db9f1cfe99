package io.turnout.broker.internal.simulation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a broker should hold, in plain collections. */
final class Model {
    /** The queues that are always there, bound and consumed. */
    static final List<String> WORK_QUEUES = List.of("a", "b");

    static final String DEAD_LETTERS = "DLQ.all";
    static final String FAN_OUT = "amq.fanout";

    final NavigableSet<Copy> copies = new TreeSet<>();
    final NavigableMap<Integer, Work> branches = new TreeMap<>();

    /** Whether each queue is bound to the fan-out exchange. */
    final Map<String, Boolean> queues = new TreeMap<>();

    /** The last sequence that took effect, by channel. */
    final Map<Integer, Long> sequences = new TreeMap<>();

    Model() {
        WORK_QUEUES.forEach(queue -> queues.put(queue, true));
        queues.put(DEAD_LETTERS, false);
    }

    Model copy() {
        Model copy = new Model();
        copy.copies.addAll(copies);
        copy.branches.putAll(branches);
        copy.queues.putAll(queues);
        copy.sequences.putAll(sequences);
        return copy;
    }

    /** The destination is a queue or the fan-out exchange. */
    List<Copy> route(String destination, Letter letter) {
        List<Copy> routed = new ArrayList<>();
        queues.forEach((queue, bound) -> {
            if (queue.equals(destination) || (bound && destination.equals(FAN_OUT))) {
                routed.add(new Copy(queue, letter));
            }
        });
        return routed;
    }

    void apply(Work work) {
        work.sends().stream().filter(send -> queues.containsKey(send.queue())).forEach(copies::add);
        work.receipts().forEach(copies::remove);
    }

    void purge(String queue) {
        copies.removeIf(copy -> copy.queue().equals(queue));
    }

    boolean isInBranch(Copy copy) {
        return branches.values().stream().anyMatch(work -> work.receipts().contains(copy));
    }

    void restart() {
        copies.removeIf(copy -> !copy.letter().persistent());
        branches.replaceAll((number, work) -> new Work(persistent(work.sends()), work.receipts()));
    }

    Durable durable() {
        return new Durable(persistent(copies), branches.keySet(), queues, sequences);
    }

    static List<Copy> persistent(Collection<Copy> copies) {
        return copies.stream().filter(copy -> copy.letter().persistent()).toList();
    }

    /** What takes effect together. */
    record Work(List<Copy> sends, List<Copy> receipts) {}

    /** What a restart must bring back. */
    record Durable(
            List<Copy> copies, Set<Integer> branches, Map<String, Boolean> queues, Map<Integer, Long> sequences) {}
}
