package io.turnout.broker.internal.simulation;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.TagSet;
import io.turnout.internal.amqp.TurnoutMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** What the consumer has been handed, and the rules that each delivery must keep. */
final class Deliveries {
    private final History history;
    private final Map<Integer, Letter> letters = new HashMap<>();
    private final Set<Copy> delivered = new HashSet<>();
    private final Set<Copy> failed = new HashSet<>();
    private final Set<Copy> dead = new HashSet<>();

    // These end with the connection.
    private final NavigableMap<Long, Copy> unsettled = new TreeMap<>();
    private final Set<Copy> rejected = new HashSet<>();
    private final Set<Copy> committedLate = new HashSet<>();

    Deliveries(History history) {
        this.history = history;
    }

    void expect(Letter letter) {
        letters.put(letter.number(), letter);
    }

    /** Says which copy a message in the queue is, and requires that it is intact and has a reason to be there. */
    Copy identify(String queue, MessageProperties properties, byte[] body) {
        Letter letter = letters.get(Letter.numberOf(body));
        assertTrue(letter != null && Arrays.equals(body, letter.body()), "a body was changed");
        if (!queue.equals(Model.DEAD_LETTERS)) {
            Copy copy = new Copy(queue, letter);
            require(!dead.contains(copy) && !rejected.contains(copy), copy, "is back from the dead letters");
            return copy;
        }
        Copy copy = new Copy(String.valueOf(properties.header("x-first-death-queue")), letter);
        require(failed.contains(copy), copy, "was dead-lettered without failing");
        if (dead.add(copy)) {
            delivered.remove(copy);
        }
        return copy;
    }

    void receive(String queue, TurnoutMethod.Push push, Copy copy, long nowMillis) {
        Model model = history.asked();
        require(model.copies.contains(copy), copy, "was delivered after its acknowledgement, or before its commit");
        require(!isTaken(copy), copy, "was delivered twice at once");
        require(nowMillis >= copy.letter().dueMillis(), copy, "was delivered early");
        require(delivered.add(copy) || push.redelivered(), copy, "came again without the redelivered flag");
        for (Copy earlier : model.copies.headSet(copy)) {
            if (earlier.queue().equals(queue) && !mayBeOvertaken(earlier)) {
                throw new AssertionError(copy + " overtook " + earlier);
            }
        }
        if (copy.letter().persistent()) {
            history.confirmArrivalOf(copy);
        }
        unsettled.put(push.tag(), copy);
    }

    /** Takes out the chosen deliveries, to which the caller gives an outcome. */
    Taken take(BooleanSupplier chosen) {
        TagSet tags = new TagSet();
        List<Copy> copies = new ArrayList<>();
        unsettled.forEach((tag, copy) -> {
            if (chosen.getAsBoolean()) {
                tags.add(tag);
                copies.add(copy);
            }
        });
        tags.forEach(unsettled::remove);
        return new Taken(tags, copies);
    }

    /** They may now back off, or be dead-lettered. */
    void fail(List<Copy> copies) {
        failed.addAll(copies);
    }

    void reject(List<Copy> copies) {
        fail(copies);
        rejected.addAll(copies);
    }

    boolean holdsDeadLetter() {
        return unsettled.values().stream().anyMatch(dead::contains);
    }

    /** A prepared branch's sends keep their places, so later messages may have gone out before they appear. */
    void commitLate(List<Copy> copies) {
        committedLate.addAll(copies);
    }

    void restart() {
        unsettled.clear();
        rejected.clear();
        committedLate.clear();
    }

    private boolean isTaken(Copy copy) {
        return unsettled.containsValue(copy) || history.asked().isInBranch(copy);
    }

    private boolean mayBeOvertaken(Copy copy) {
        return copy.letter().dueMillis() != 0 || failed.contains(copy) || committedLate.contains(copy) || isTaken(copy);
    }

    private static void require(boolean kept, Copy copy, String otherwise) {
        assertTrue(kept, () -> copy + " " + otherwise);
    }

    record Taken(TagSet tags, List<Copy> copies) {}
}
