package io.turnout.broker;

import static io.turnout.broker.Traffic.consume;
import static io.turnout.broker.Traffic.drain;
import static io.turnout.broker.Traffic.numberOf;
import static io.turnout.broker.Traffic.numbers;
import static io.turnout.broker.Traffic.persistent;
import static io.turnout.broker.Traffic.publish;
import static io.turnout.broker.Traffic.refusalOf;
import static io.turnout.broker.Traffic.take;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import com.rabbitmq.client.Channel;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ByteBudgetTest {
    private static final int BUDGET_BYTES = 512 * 1024;
    private static final int BODY_BYTES = 1024;
    private static final int COUNT = 4000;

    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @BeforeEach
    void shrinkTheBudget() {
        broker.configure(settings -> settings.memoryBytes(BUDGET_BYTES));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBacklogManyTimesTheBudgetComesBackInOrderEvenWhenRequeued(boolean persistent) throws Exception {
        Channel channel = backlog(persistent, null);
        Channel hoarder = broker.channel();
        assertThat(take(consume(hoarder, "q", false, null), COUNT), is(numbers(0, COUNT)));
        hoarder.close();
        for (int number : numbers(0, 5)) {
            assertThat(numberOf(channel.basicGet("q", true).getBody()), is(number));
        }
        assertThat(take(consume(channel, "q", true, null), COUNT - 5), is(numbers(5, COUNT)));
        assertThat(channel.messageCount("q"), is(0L));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void prioritiesAndSelectorsApplyToWhatHasLeftMemory(boolean persistent) throws Exception {
        Channel channel = backlog(persistent, Map.of("x-max-priority", 2));
        List<Integer> byPriority = numbers(0, COUNT - 3).stream()
                .sorted(Comparator.comparingInt(n -> -(n % 3)))
                .toList();
        Map<String, Object> lastThree = Map.of(Traffic.SELECTOR, "n >= " + (COUNT - 3));
        assertThat(take(consume(channel, "q", true, lastThree), 3), contains(COUNT - 2, COUNT - 3, COUNT - 1));
        assertThat(take(consume(channel, "q", true, null), COUNT - 3), is(byPriority));
    }

    @Test
    void transientMessagesThatLeftMemoryDoNotOutliveARestart() throws Exception {
        backlog(false, null);
        assertThat(broker.restart().messageCount("q"), is(0L));
    }

    @Test
    void withoutADataFolderAPublisherIsBlockedUntilAConsumerMakesRoom() throws Exception {
        broker.configure(settings -> settings.memoryBytes(BUDGET_BYTES).dataDirectory(null));
        Channel channel = broker.channel();
        BlockingQueue<String> notices = new LinkedBlockingQueue<>();
        channel.getConnection().addBlockedListener(notices::add, () -> notices.add("unblocked"));
        channel.queueDeclare("q", true, false, false, null);
        FutureTask<Void> publisher = new FutureTask<>(() -> fill(channel, false));
        new Thread(publisher).start();
        assertThat(notices.poll(TestBroker.PATIENCE_MILLIS, TimeUnit.MILLISECONDS), is("low on memory"));
        Channel consumer = broker.channel();
        assertThat(consumer.messageCount("q"), lessThan((long) COUNT));
        assertThat(take(consume(consumer, "q", true, null), COUNT), is(numbers(0, COUNT)));
        assertThat(notices.poll(TestBroker.PATIENCE_MILLIS, TimeUnit.MILLISECONDS), is("unblocked"));
        publisher.get(TestBroker.PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Test
    void aTransactionIsRefusedBeforeOpenOnesCanBlockEachOtherForGood() throws Exception {
        List<Channel> channels = List.of(broker.channel(), broker.channel(), broker.channel());
        for (Channel channel : channels) {
            channel.queueDeclare("q", true, false, false, null);
            channel.txSelect();
        }
        for (Channel channel : channels.subList(0, 2)) {
            publish(channel, "", "q", 0, persistent(true), BUDGET_BYTES / 3);
            channel.messageCount("q");
        }
        Channel last = channels.get(2);
        publish(last, "", "q", 1, persistent(true), BUDGET_BYTES / 3);
        assertThat(refusalOf(last, () -> last.messageCount("q")), is(311));
        channels.get(0).txCommit();
        channels.get(1).txCommit();
        assertThat(drain(channels.get(0), "q"), contains(0, 0));
    }

    private Channel backlog(boolean persistent, Map<String, Object> arguments) throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("q", true, false, false, arguments);
        fill(channel, persistent);
        return channel;
    }

    private static Void fill(Channel channel, boolean persistent) throws Exception {
        channel.confirmSelect();
        for (int number : numbers(0, COUNT)) {
            publish(channel, "", "q", number, persistent(persistent).priority(number % 3), BODY_BYTES);
        }
        channel.waitForConfirmsOrDie(TestBroker.PATIENCE_MILLIS);
        return null;
    }
}
