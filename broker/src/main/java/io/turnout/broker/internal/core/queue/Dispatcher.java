package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.index.Postings;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.selector.Selector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Hands a queue's waiting entries to its consumers in turn, a bounded slice at a time. */
final class Dispatcher {
    /** Entries examined in one pass, after which other clients get a turn. */
    private static final int SLICE = 2048;

    private enum Outcome {
        DELIVERED,
        CAUGHT_UP,
        LOADING,
        SLICE_SPENT
    }

    private final Queue queue;
    private final Backlog backlog;
    private final Groups groups;
    private final Set<Consumer> consumers = new LinkedHashSet<>();
    private final Set<Consumer> preferred = new LinkedHashSet<>();

    /** Those whose cursors may have moved, and so must be told of entries that come back. */
    private final Set<Consumer> skippers = new LinkedHashSet<>();

    /** Ready consumers by priority, highest first, each in the order of their turns. */
    private final Map<Integer, ArrayDeque<Consumer>> lines = new TreeMap<>(Comparator.reverseOrder());

    /** Ready consumers that have nothing to look at until the backlog changes. */
    private final List<Consumer> resting = new ArrayList<>();

    private final List<Drain> drains = new ArrayList<>();

    private final Runnable rouse = this::rouse;

    /** The consumer, if there is just one and it takes whatever comes. */
    private @Nullable Consumer sole;

    private long turns;
    private long examined;
    private int visitors;
    private int sliceLeft;
    private boolean roused;

    Dispatcher(Queue queue, Backlog backlog, Bodies bodies) {
        this.queue = queue;
        this.backlog = backlog;
        this.groups = new Groups(bodies, this::rewindTo, rouse);
    }

    int consumerCount() {
        return consumers.size() - visitors;
    }

    List<Consumer> consumers() {
        return List.copyOf(consumers);
    }

    long examined() {
        return examined;
    }

    Groups groups() {
        return groups;
    }

    void add(Consumer consumer) {
        Consumer.Role role = consumer.terms().role();
        Consumer oldest = oldestConsumer();
        if (role != Consumer.Role.BROWSER
                && role != Consumer.Role.OPERATOR
                && oldest != null
                && (role == Consumer.Role.EXCLUSIVE || oldest.terms().role() == Consumer.Role.EXCLUSIVE)) {
            throw new AmqpException(ReplyCode.ACCESS_REFUSED, queue + " in exclusive use");
        }
        consumers.add(consumer);
        if (role == Consumer.Role.PREFERRED) {
            preferred.add(consumer);
        }
        if (role != Consumer.Role.BROWSER && consumer.terms().selector() != null) {
            skippers.add(consumer);
        }
        visitors += role.isVisitor() ? 1 : 0;
        consumer.attached = true;
        consumer.lastTurn = ++turns;
        findSole();
        offer(consumer);
    }

    void remove(Consumer consumer) {
        consumer.attached = false;
        consumers.remove(consumer);
        preferred.remove(consumer);
        skippers.remove(consumer);
        visitors -= consumer.terms().role().isVisitor() ? 1 : 0;
        if (consumer.inLine && !resting.remove(consumer)) {
            lineOf(consumer).remove(consumer);
        }
        if (!consumer.terms().role().isVisitor()) {
            groups.disown(consumer);
        }
        findSole();
        rouse();
    }

    private void findSole() {
        Consumer only = consumers.size() == 1 ? oldestConsumer() : null;
        sole = only != null && only.terms().selector() == null ? only : null;
    }

    /**
     * Delivers a new entry that needs no lane, because a sole consumer is waiting for it, and says whether it did. Among
     * thousands of subscriptions, a message costs what it touches of a queue that has left the processor's cache.
     */
    boolean passOn(Entry entry) {
        Consumer consumer = sole;
        if (consumer == null
                || backlog.size() > 0
                || queue.isPaused()
                || Groups.of(entry.message()) != null
                || queue.expiry().isOverdue(entry.message())
                || !consumer.isReady()
                || !consumer.hasRoomFor(entry.bodyBytes, rouse)) {
            return false;
        }
        examined++;
        queue.handOver(entry, consumer);
        return true;
    }

    void offer(Consumer consumer) {
        if (!consumer.attached) {
            return;
        }
        if (!consumer.inLine) {
            consumer.inLine = true;
            join(consumer, lineOf(consumer));
        }
        queue.wake();
    }

    /** One that missed its turn for lack of credit goes ahead of whoever has been served since. */
    private static void join(Consumer consumer, ArrayDeque<Consumer> line) {
        if (!line.isEmpty() && consumer.lastTurn < line.getFirst().lastTurn) {
            line.addFirst(consumer);
        } else {
            line.addLast(consumer);
        }
    }

    void drain(Consumer consumer, Runnable whenDrained) {
        drains.add(new Drain(consumer, whenDrained));
        offer(consumer);
    }

    /** The backlog has changed, so resting consumers look again. */
    void rouse() {
        for (int i = resting.size() - 1; i >= 0; i--) {
            lineOf(resting.get(i)).addFirst(resting.get(i));
        }
        roused |= !resting.isEmpty();
        resting.clear();
        queue.wake();
    }

    /** An entry went in where cursors may have passed. */
    void revisit(Entry entry) {
        for (Consumer consumer : skippers) {
            Cursor cursor = consumer.cursorIn(backlog.lane(entry.priority));
            if (cursor.hasPassed(entry) && (entry.message == null || selects(consumer, entry))) {
                cursor.revisit(entry, skippers.size());
            }
        }
    }

    private void rewindTo(long id) {
        skippers.forEach(consumer -> consumer.rewindTo(id));
        rouse();
    }

    /** Runs one pass, and says whether it got to the end. */
    boolean dispatch() {
        sliceLeft = SLICE;
        do {
            roused = false;
            for (ArrayDeque<Consumer> line : lines.values()) {
                if (!serve(line)) {
                    return false;
                }
            }
        } while (roused);
        finishDrains();
        return true;
    }

    private boolean serve(ArrayDeque<Consumer> line) {
        while (backlog.size() > 0 && !line.isEmpty()) {
            Consumer consumer = line.remove();
            consumer.inLine = false;
            Outcome outcome = consumer.isReady() ? serveOne(consumer) : Outcome.CAUGHT_UP;
            if (consumer.attached && !consumer.inLine) {
                requeue(consumer, line, outcome);
            }
            if (outcome == Outcome.SLICE_SPENT) {
                return false;
            }
        }
        return true;
    }

    private void requeue(Consumer consumer, ArrayDeque<Consumer> line, Outcome outcome) {
        consumer.inLine = consumer.isReady();
        if (consumer.inLine) {
            boolean hasMore = outcome == Outcome.DELIVERED || outcome == Outcome.SLICE_SPENT;
            (hasMore ? line : resting).add(consumer);
        }
        consumer.awaitsPage = outcome == Outcome.LOADING;
    }

    /** After a whole pass, whoever is not waiting for a read or for its socket has had everything. */
    private void finishDrains() {
        if (!drains.isEmpty()) {
            List<Drain> done = drains.stream().filter(this::isDone).toList();
            drains.removeAll(done);
            done.forEach(drain -> drain.whenDrained().run());
        }
    }

    private boolean isDone(Drain drain) {
        Consumer consumer = drain.consumer();
        return !consumer.attached || backlog.size() == 0 || !(consumer.awaitsPage || consumer.isOnlyCongested());
    }

    private Outcome serveOne(Consumer consumer) {
        if (isShutOut(consumer)) {
            return Outcome.CAUGHT_UP;
        }
        if (!groups.areKnown()) {
            return Outcome.LOADING;
        }
        for (Lane lane : backlog.lanes()) {
            Outcome outcome = serveFrom(lane, consumer);
            if (outcome != Outcome.CAUGHT_UP) {
                return outcome;
            }
        }
        return Outcome.CAUGHT_UP;
    }

    private Outcome serveFrom(Lane lane, Consumer consumer) {
        while (!lane.isEmpty()) {
            Cursor cursor = consumer.cursorIn(lane);
            long id = cursor.next(rouse);
            if (id == Postings.END) {
                break;
            }
            if (id == Postings.UNKNOWN) {
                return Outcome.LOADING;
            }
            if (--sliceLeft < 0) {
                return Outcome.SLICE_SPENT;
            }
            Entry entry = lane.find(id);
            if (entry != null && !consumer.hasRoomFor(entry.bodyBytes, rouse)) {
                return Outcome.LOADING;
            }
            if (entry == null) {
                cursor.passMissing(id);
            } else if (entry.message == null) {
                if (entry.isCold()) {
                    cursor.load(entry, rouse);
                }
                return Outcome.LOADING;
            } else if (examine(consumer, cursor, entry)) {
                return Outcome.DELIVERED;
            }
        }
        return Outcome.CAUGHT_UP;
    }

    /** Delivers the entry and returns true, or else gets past it. */
    private boolean examine(Consumer consumer, Cursor cursor, Entry entry) {
        examined++;
        if (queue.expiry().isOverdue(entry.message())) {
            backlog.takeOut(entry);
            queue.discard(entry, DeathReason.EXPIRED);
            return false;
        }
        if (consumer.terms().role() == Consumer.Role.BROWSER) {
            cursor.pass(entry);
            boolean selected = selects(consumer, entry);
            if (selected) {
                consumer.deliver(entry);
            }
            return selected;
        }
        String group = consumer.terms().role() == Consumer.Role.OPERATOR ? null : Groups.of(entry.message());
        if (!selects(consumer, entry) || (group != null && groups.withholds(group, entry, consumer))) {
            if (cursor.isAtStart()) {
                skippers.add(consumer);
            }
            cursor.pass(entry);
            return false;
        }
        if (group != null && !consumer.terms().role().isVisitor()) {
            groups.assign(group, consumer, entry);
        }
        consumer.lastTurn = ++turns;
        backlog.takeOut(entry);
        queue.handOver(entry, consumer);
        return true;
    }

    static boolean selects(Consumer consumer, Entry entry) {
        Selector selector = consumer.terms().selector();
        return (selector == null || selector.matches(entry::field)) && !consumer.hasDeclined(entry);
    }

    boolean isShutOut(Consumer consumer) {
        Consumer.Role role = consumer.terms().role();
        if (role.isVisitor()) {
            return role == Consumer.Role.GETTER && queue.isPaused();
        }
        if (queue.isPaused()) {
            return true;
        }
        if (!preferred.isEmpty()) {
            return preferred.iterator().next() != consumer;
        }
        return queue.settings().singleActiveConsumer() && oldestConsumer() != consumer;
    }

    private @Nullable Consumer oldestConsumer() {
        for (Consumer consumer : consumers) {
            if (!consumer.terms().role().isVisitor()) {
                return consumer;
            }
        }
        return null;
    }

    private ArrayDeque<Consumer> lineOf(Consumer consumer) {
        return lines.computeIfAbsent(consumer.terms().priority(), priority -> new ArrayDeque<>(2));
    }

    private record Drain(Consumer consumer, Runnable whenDrained) {}
}
