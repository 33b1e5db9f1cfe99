package io.turnout.broker.internal.core.queue;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.nullValue;

import io.turnout.broker.BrokerConfig;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Agenda;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Handling;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.message.Protocol;
import io.turnout.broker.internal.server.Server;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.selector.Selector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** A queue under constant eviction, against a plain list. */
class QueueModelTest {
    private static final long BUDGET_BYTES = 200_000;
    private static final int KINDS = 3;

    @Property(tries = 15, seed = "1", shrinking = ShrinkingMode.OFF)
    void aQueueDeliversWhatAPlainListWouldAndGivesItsMemoryBack(@ForAll long seed) {
        Run run = new Run(new Random(seed));
        for (int step = 0; step < 150; step++) {
            run.step();
        }
        run.finish();
    }

    private record Item(long id, int priority, int kind, boolean redelivered) {}

    private record Out(Entry entry, Item item) {}

    private static final class Run implements QueueHost {
        private final Random random;
        private final SlowJournal journal = new SlowJournal();
        private final Kernel kernel = new Kernel(
                Server.limitsOf(BrokerConfig.builder().memoryBytes(BUDGET_BYTES).build()),
                new Timers(),
                new Agenda(),
                new Log(journal, 1),
                new MemoryBudget(BUDGET_BYTES, journal));
        private final Queue queue;
        private final List<Item> waiting = new ArrayList<>();
        private final List<Out> out = new ArrayList<>();
        private final List<Taker> takers = new ArrayList<>();

        Run(Random random) {
            this.random = random;
            Map<String, Object> arguments = Map.of("x-max-priority", 1);
            queue = new Queue(
                    1,
                    new QueueDeclaration("q", true, false, false, arguments),
                    QueueArguments.parse("q", arguments),
                    this,
                    kernel);
            takers.add(new Taker(null, kind -> true));
            takers.add(new Taker(Selector.compile("kind = 0"), kind -> kind == 0));
            takers.add(new Taker(Selector.compile("kind <> 1"), kind -> kind != 1));
            takers.forEach(queue::addConsumer);
        }

        void step() {
            int amount = 1 + random.nextInt(random.nextInt(4) == 0 ? 900 : 20);
            switch (random.nextInt(12)) {
                case 0, 1, 2 -> IntStream.range(0, amount).forEach(i -> add());
                case 3, 4, 5 -> takers.get(random.nextInt(takers.size())).grant(amount);
                case 6, 7 -> decide(amount, true);
                case 8 -> decide(amount, false);
                case 9 -> journal.answerRead();
                case 10 -> runUntilIdle();
                default -> purgeSometimes();
            }
            endTurn();
            assertThat(queue.messageCount(), is((long) waiting.size()));
        }

        void finish() {
            decide(out.size(), true);
            takers.get(0).grant(waiting.size());
            runUntilIdle();
            decide(out.size(), false);
            endTurn();
            assertThat(waiting, is(empty()));
            assertThat(kernel.memory().usedBytes(), is(0L));
            assertThat(journal.size(), is(0));
        }

        private void add() {
            Item item = new Item(kernel.log().nextId(), random.nextInt(2), random.nextInt(KINDS), false);
            byte[] body = new byte[random.nextInt(200) == 0 ? 600_000 : random.nextInt(64)];
            Content content = new Content(
                    Protocol.AMQP_0_9_1,
                    MessageProperties.builder().header("kind", item.kind()).build(),
                    body);
            Message message = new Message(
                    item.id(),
                    new Address("", "q"),
                    content,
                    new Handling(random.nextBoolean(), item.priority(), 0, 0, 0));
            if (queue.logs(message)) {
                kernel.log().append(new LogRecord.Enqueue(message, new long[] {queue.id()}));
            }
            queue.add(message);
            waiting.add(item);
        }

        private void decide(int amount, boolean requeue) {
            for (int left = amount; left > 0 && !out.isEmpty(); left--) {
                Out next = out.remove(random.nextInt(out.size()));
                if (requeue) {
                    queue.giveBack(next.entry(), Comeback.REQUEUED);
                    waiting.add(new Item(
                            next.item().id(),
                            next.item().priority(),
                            next.item().kind(),
                            true));
                } else {
                    queue.settle(next.entry());
                }
            }
        }

        private void purgeSometimes() {
            if (random.nextInt(5) == 0) {
                assertThat(queue.purge(), is((long) waiting.size()));
                waiting.clear();
            }
        }

        private void runUntilIdle() {
            int turns = 0;
            do {
                endTurn();
                assertThat("turns without coming to rest", ++turns, lessThan(10_000));
            } while (journal.answerRead() || !kernel.agenda().isEmpty());
            for (Taker taker : takers) {
                assertThat("left for a ready consumer", taker.isReady() ? taker.due() : null, nullValue());
            }
        }

        private void endTurn() {
            kernel.agenda().resume();
            kernel.memory().rebalance();
            kernel.log().flush();
        }

        @Override
        public String name() {
            return "/";
        }

        @Override
        public void deadLetter(Queue from, Message message, DeathReason reason) {
            throw new AssertionError("dead-lettered: " + reason);
        }

        @Override
        public void abandon(Queue abandoned) {
            throw new AssertionError("abandoned");
        }

        private final class Taker extends Consumer {
            private final IntPredicate wants;
            private int credit;

            Taker(Selector selector, IntPredicate wants) {
                super(queue, new Terms(Role.SHARED, selector, 0));
                this.wants = wants;
            }

            void grant(int more) {
                credit += more;
                wake();
            }

            Item due() {
                return waiting.stream()
                        .filter(item -> wants.test(item.kind()))
                        .min(Comparator.comparingInt(Item::priority).reversed().thenComparingLong(Item::id))
                        .orElse(null);
            }

            @Override
            protected boolean isReady() {
                return credit > 0;
            }

            @Override
            protected void deliver(Entry entry) {
                Item item = due();
                assertThat(entry.message().id(), is(item.id()));
                assertThat(entry.isRedelivered(), is(item.redelivered()));
                credit--;
                waiting.remove(item);
                out.add(new Out(entry, item));
            }

            @Override
            protected void cancelled(AmqpException reason) {
                throw reason;
            }
        }
    }
}
