package io.turnout.broker.internal.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.turnout.broker.internal.core.message.Message;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.QueueMethod;
import io.turnout.internal.amqp.TurnoutMethod;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A client that outlives its brokers. It does every kind of work at random, and notes in a history what it asked. */
final class Application {
    private static final List<String> CONSUMED = List.of("a", "b", Model.DEAD_LETTERS);
    private static final int CROWDED = 30;

    private final Random random;
    private final InstantSource clock;
    private final History history = new History();
    private final Deliveries deliveries = new Deliveries(history);
    private final Map<Letter, String> unconfirmed = new LinkedHashMap<>();
    private WireClient wire;
    private int lastNumber;
    private int rollbacksUnanswered;

    Application(Random random, InstantSource clock) {
        this.random = random;
        this.clock = clock;
    }

    /** Holds what a new broker has recovered to the history, and then carries on as after a failover. */
    void connect(SimulatedBroker broker) {
        deliveries.restart();
        rollbacksUnanswered = 0;
        wire = new WireClient(broker.socket, this::receive);
        history.restartWith(examine(broker));
        wire.openSession(WireClient.CASUAL, sequence -> {});
        for (String queue : CONSUMED) {
            wire.ask("consume", Map.of("consumer", CONSUMED.indexOf(queue), "queue", queue), () -> {});
        }
        // Even those that the broker says it has, which it must then ignore.
        new LinkedHashMap<>(unconfirmed).forEach(this::send);
    }

    void read() {
        wire.read();
    }

    void act() {
        int choice = random.nextInt(history.asked().copies.size() > CROWDED ? 62 : 100);
        if (choice < 25) {
            grantCredit(random.nextInt(CONSUMED.size()), 1 + random.nextInt(8));
        } else if (choice < 45) {
            acknowledge(deliveries.take(() -> random.nextInt(4) > 0), random.nextBoolean());
        } else if (choice < 52) {
            giveBack();
        } else if (choice < 57) {
            resolveBranch(random.nextInt(3) > 0);
        } else if (choice < 62) {
            changeTopology();
        } else if (choice < 78) {
            send(letter(true), destination());
        } else if (choice < 88) {
            Letter letter = letter(false);
            String destination = destination();
            List<Copy> routed = history.asked().route(destination, letter);
            history.ask(model -> model.copies.addAll(routed));
            wire.send(WireClient.CASUAL, destination, letter);
        } else if (choice < 94) {
            transact();
        } else {
            workInBranch();
        }
    }

    /** Does a round of consuming all that is left, and says whether anything was. */
    boolean drain() {
        while (!history.asked().branches.isEmpty()) {
            resolveBranch(true);
        }
        acknowledge(deliveries.take(() -> true), true);
        CONSUMED.forEach(queue -> grantCredit(CONSUMED.indexOf(queue), CROWDED));
        return history.asked().copies.stream().anyMatch(copy -> CONSUMED.contains(copy.queue()));
    }

    private Model.Durable examine(SimulatedBroker broker) {
        Map<Integer, Long> sequences = new TreeMap<>();
        for (int channel : List.of(WireClient.SENDER, WireClient.WORKER)) {
            wire.openSession(channel, sequence -> sequences.put(channel, sequence));
        }
        Set<Integer> branches = new TreeSet<>();
        wire.request(
                0,
                "xa.recover",
                Map.of(),
                results -> results.tables("xids").forEach(xid -> branches.add((int) xid.number("format"))));
        List<Copy> copies = new ArrayList<>();
        broker.recoveredMessages().forEach((queue, messages) -> {
            List<Copy> found = messages.stream()
                    .map(Message::content)
                    .map(content -> deliveries.identify(queue, content.properties(), content.body()))
                    .toList();
            if (!queue.equals(Model.DEAD_LETTERS)) {
                assertEquals(found.stream().sorted().toList(), found, "the order in a queue");
            }
            copies.addAll(found);
        });
        wire.read();
        Collections.sort(copies);
        sequences.values().removeIf(sequence -> sequence == 0);
        return new Model.Durable(copies, branches, broker.queues(), sequences);
    }

    private void receive(TurnoutMethod.Push push, MessageProperties properties, byte[] body) {
        if (rollbacksUnanswered == 0) {
            String queue = CONSUMED.get(push.consumer());
            deliveries.receive(queue, push, deliveries.identify(queue, properties, body), clock.millis());
        }
    }

    private void send(Letter letter, String destination) {
        long sequence = letter.number();
        Runnable confirm = history.ask(model -> {
            if (sequence > model.sequences.getOrDefault(WireClient.SENDER, 0L)) {
                model.sequences.put(WireClient.SENDER, sequence);
                model.copies.addAll(model.route(destination, letter));
            }
        });
        unconfirmed.put(letter, destination);
        wire.sendConfirmed(destination, letter, () -> {
            unconfirmed.remove(letter);
            confirm.run();
        });
    }

    private void grantCredit(int consumer, int messages) {
        wire.tell("credit", Map.of("consumer", consumer, "messages", messages, "bytes", Integer.MAX_VALUE));
    }

    /** It is no transaction: until it is confirmed, a crash may keep just its first tags. */
    private void acknowledge(Deliveries.Taken taken, boolean waits) {
        taken.copies().forEach(copy -> history.ask(model -> model.copies.remove(copy)));
        if (waits) {
            wire.ask("ack", Map.of("tags", taken.tags().encode()), history.ask(model -> {}));
        } else {
            wire.tell("ack", Map.of("tags", taken.tags().encode()));
        }
    }

    private void giveBack() {
        boolean rejects = random.nextBoolean() && !deliveries.holdsDeadLetter();
        Deliveries.Taken taken = deliveries.take(random::nextBoolean);
        byte[] tags = taken.tags().encode();
        if (rejects) {
            deliveries.reject(taken.copies());
            wire.tell("expire", Map.of("tags", tags));
        } else {
            deliveries.fail(taken.copies());
            wire.tell("release", Map.of("tags", tags, "seen", tags));
        }
    }

    private void transact() {
        List<Copy> sends = stageSends();
        if (random.nextInt(4) == 0) {
            Deliveries.Taken seen = deliveries.take(() -> true);
            deliveries.fail(seen.copies());
            rollbacksUnanswered++;
            wire.ask("recover", Map.of("seen", seen.tags().encode()), () -> rollbacksUnanswered--);
            return;
        }
        Deliveries.Taken taken = deliveries.take(random::nextBoolean);
        long sequence = ++lastNumber;
        wire.ask("commit", Map.of("sequence", sequence, "tags", taken.tags().encode()), history.ask(model -> {
            model.apply(new Model.Work(sends, taken.copies()));
            model.sequences.put(WireClient.WORKER, sequence);
        }));
    }

    private void workInBranch() {
        int branch = ++lastNumber;
        wire.ask("xa.start", Map.of("xid", xid(branch)), () -> {});
        Deliveries.Taken taken = deliveries.take(random::nextBoolean);
        Model.Work work = new Model.Work(stageSends(), taken.copies());
        wire.ask("xa.end", Map.of("xid", xid(branch), "tags", taken.tags().encode()), () -> {});
        if (random.nextInt(4) == 0) {
            wire.ask(
                    "xa.commit",
                    Map.of("xid", xid(branch), "one-phase", true),
                    history.ask(model -> model.apply(work)));
        } else {
            wire.ask("xa.prepare", Map.of("xid", xid(branch)), history.ask(model -> model.branches.put(branch, work)));
        }
    }

    private void resolveBranch(boolean commits) {
        Map.Entry<Integer, Model.Work> oldest = history.asked().branches.firstEntry();
        if (oldest == null) {
            return;
        }
        int branch = oldest.getKey();
        Map<String, Object> arguments = Map.of("xid", xid(branch));
        if (commits) {
            deliveries.commitLate(oldest.getValue().sends());
            wire.ask("xa.commit", arguments, history.ask(model -> model.apply(model.branches.remove(branch))));
        } else {
            deliveries.fail(oldest.getValue().receipts());
            wire.ask("xa.rollback", arguments, history.ask(model -> model.branches.remove(branch)));
        }
    }

    /** The first is persistent, so that the commit is one that must wait for the disk. */
    private List<Copy> stageSends() {
        List<Copy> sends = new ArrayList<>();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            Letter letter = letter(sends.isEmpty() || random.nextInt(4) > 0);
            String destination = destination();
            sends.addAll(history.asked().route(destination, letter));
            wire.send(WireClient.WORKER, destination, letter);
        }
        return sends;
    }

    /** Besides the consumed queues there is at most one, which only the fan-out fills. */
    private void changeTopology() {
        Map<String, Boolean> queues = history.asked().queues;
        String name = queues.keySet().stream()
                .filter(queue -> !CONSUMED.contains(queue))
                .findAny()
                .orElseGet(() -> "extra-" + ++lastNumber);
        Consumer<Model> leaveUnbound = model -> model.queues.put(name, false);
        if (!queues.containsKey(name)) {
            wire.command(
                    new QueueMethod.Declare(name, false, true, false, false, false, Map.of()),
                    history.ask(leaveUnbound));
        } else if (random.nextInt(4) == 0) {
            wire.command(new QueueMethod.Delete(name, false, false, false), history.ask(model -> {
                model.queues.remove(name);
                model.purge(name);
            }));
        } else if (!queues.get(name)) {
            wire.command(
                    new QueueMethod.Bind(name, Model.FAN_OUT, "", false, Map.of()),
                    history.ask(model -> model.queues.put(name, true)));
        } else {
            wire.command(new QueueMethod.Unbind(name, Model.FAN_OUT, "", Map.of()), history.ask(leaveUnbound));
        }
    }

    private Letter letter(boolean persistent) {
        long dueMillis = random.nextInt(10) == 0 ? clock.millis() + random.nextInt(20_000) : 0;
        int bodyBytes = random.nextInt(random.nextInt(12) == 0 ? Letter.MAX_BODY_BYTES : 300);
        Letter letter = new Letter(++lastNumber, persistent, dueMillis, bodyBytes);
        deliveries.expect(letter);
        return letter;
    }

    private String destination() {
        return random.nextInt(3) == 0 ? Model.FAN_OUT : Model.WORK_QUEUES.get(random.nextInt(Model.WORK_QUEUES.size()));
    }

    private static Map<String, Object> xid(int branch) {
        return Map.of("format", branch, "global", new byte[] {1}, "branch", new byte[] {1});
    }
}
