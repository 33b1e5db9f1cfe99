package io.turnout.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** One sender's numbered messages, and the check that each reader gets every one once and in order. */
final class Flow {
    enum Outcome {
        CONFIRMED,
        UNDONE,
        UNKNOWN
    }

    interface Sender {
        Outcome send(List<String> bodies) throws Exception;
    }

    /** Adds what it receives to the list, and settles all of it. */
    interface Receiver {
        Outcome receive(List<String> bodies) throws Exception;
    }

    private final String name;
    private final int batch;
    private final int largestBytes;
    private final Set<Integer> maybeSent = ConcurrentHashMap.newKeySet();
    private int next;
    private volatile int lastConfirmed = -1;

    Flow(String name, int batch, int largestBytes) {
        this.name = name;
        this.batch = batch;
        this.largestBytes = largestBytes;
    }

    String name() {
        return name;
    }

    int lastConfirmed() {
        return lastConfirmed;
    }

    void sendMore(Sender sender) throws Exception {
        List<Integer> numbers = IntStream.range(next, next + batch).boxed().toList();
        // A reader may have them before the sender learns anything.
        maybeSent.addAll(numbers);
        Outcome outcome = sender.send(numbers.stream().map(this::body).toList());
        if (outcome != Outcome.UNDONE) {
            next += batch;
        }
        if (outcome == Outcome.CONFIRMED) {
            numbers.forEach(maybeSent::remove);
            lastConfirmed = next - 1;
        }
    }

    private String body(int number) {
        String word = number + " " + name + " ";
        return word.repeat(1 + Math.floorMod(number * 7919, largestBytes) / word.length());
    }

    final class Reader {
        private final Set<Integer> maybeSettled = ConcurrentHashMap.newKeySet();
        private final List<Integer> skipped = new ArrayList<>();
        private volatile int lastSettled = -1;

        int lastSettled() {
            return lastSettled;
        }

        boolean hasCaughtUp() {
            return lastSettled >= lastConfirmed
                    || IntStream.rangeClosed(lastSettled + 1, lastConfirmed).allMatch(this::mayBeMissing);
        }

        /** Returns whether anything came. */
        boolean receiveMore(Receiver receiver) throws Exception {
            List<String> bodies = new ArrayList<>();
            Outcome outcome = receiver.receive(bodies);
            for (String body : bodies) {
                int number = Integer.parseInt(body.substring(0, body.indexOf(' ')));
                assertThat(name + " " + number + " is intact", body.equals(body(number)), is(true));
                assertThat(name + " is not doubled, reordered or back again", number, greaterThan(lastSettled));
                if (outcome == Outcome.CONFIRMED) {
                    IntStream.range(lastSettled + 1, number).forEach(skipped::add);
                    lastSettled = number;
                } else if (outcome == Outcome.UNKNOWN) {
                    maybeSettled.add(number);
                }
            }
            checkNothingIsLost();
            return !bodies.isEmpty();
        }

        void checkNothingIsLost() {
            for (int number : skipped) {
                assertThat(name + " " + number + " may be missing", mayBeMissing(number), is(true));
            }
        }

        private boolean mayBeMissing(int number) {
            return maybeSent.contains(number) || maybeSettled.contains(number);
        }
    }
}
