package io.turnout.broker;

import static io.turnout.broker.Traffic.consume;
import static io.turnout.broker.Traffic.drain;
import static io.turnout.broker.Traffic.numbers;
import static io.turnout.broker.Traffic.persistent;
import static io.turnout.broker.Traffic.publish;
import static io.turnout.broker.Traffic.take;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItemInArray;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Backlogs of many times the byte budget. */
class DeepQueueTest {
    private static final int BUDGET_BYTES = 512 * 1024;
    private static final int BODY_BYTES = 1024;
    private static final int COUNT = 5000;

    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theOneMatchAtTheEndArrivesAndEachLaterConsumerExaminesOnlyItsOwn(boolean persistent) throws Exception {
        broker.configure(settings -> settings.memoryBytes(BUDGET_BYTES));
        Channel channel = replies(persistent);
        assertEachConsumerExaminesOnlyItsMatch(channel, persistent);
        assertThat(broker.folder().toFile().list(), hasItemInArray(startsWith("selector-")));
        broker.restart();
        assertThat(broker.folder().toFile().list(), not(hasItemInArray(startsWith("selector-"))));
    }

    @Test
    void aBrokerWithNoDataFolderIndexesInMemory() throws Exception {
        broker.configure(settings -> settings.dataDirectory(null));
        assertEachConsumerExaminesOnlyItsMatch(replies(false), false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSubscriberThatHasStalledHoldsUpNeitherThePublisherNorAnotherSubscriber(boolean persistent) throws Exception {
        broker.configure(settings -> settings.memoryBytes(8 * BUDGET_BYTES));
        Channel publisher = broker.channel();
        List<String> blocks = new CopyOnWriteArrayList<>();
        publisher.getConnection().addBlockedListener(blocks::add, () -> {});
        for (String queue : List.of("slow", "fast")) {
            publisher.queueDeclare(queue, true, false, false, null);
            publisher.queueBind(queue, "amq.fanout", "");
        }
        publisher.queueDeclare("synced", true, false, false, null);
        Channel stalled = broker.channel();
        stalled.basicQos(10);
        consume(stalled, "slow", false, null);
        BlockingQueue<Delivery> fast = consume(broker.channel(), "fast", true, null);
        publisher.confirmSelect();
        int total = 4 * COUNT;
        for (int from = 0; from < total; from += 250) {
            for (int number : numbers(from, from + 250)) {
                publish(publisher, "amq.fanout", "", number, persistent(persistent), BODY_BYTES);
            }
            // Nothing waits for a spill, so a slow disk could hold the publisher up. This confirm waits for the disk.
            publish(publisher, "", "synced", from);
            publisher.waitForConfirmsOrDie(TestBroker.PATIENCE_MILLIS);
            assertThat(take(fast, 250), is(numbers(from, from + 250)));
        }
        assertThat(blocks, is(empty()));
        stalled.close();
        assertThat(take(consume(publisher, "slow", true, null), total), is(numbers(0, total)));
    }

    @Test
    void aPurgeThatTakesManyTurnsIsAnsweredOnceItIsSafeFromARestart() throws Exception {
        broker.configure(settings -> settings.memoryBytes(4 * BUDGET_BYTES));
        Channel channel = broker.channel();
        channel.queueDeclare("q", true, false, false, null);
        channel.confirmSelect();
        int total = 10 * COUNT;
        for (int number : numbers(0, total)) {
            publish(channel, "", "q", number, persistent(true), 16);
        }
        channel.waitForConfirmsOrDie(TestBroker.PATIENCE_MILLIS);
        assertThat(channel.queuePurge("q").getMessageCount(), is(total));
        publish(channel, "", "q", total, persistent(true), 16);
        channel.waitForConfirmsOrDie(TestBroker.PATIENCE_MILLIS);
        assertThat(drain(broker.restart(), "q"), contains(total));
    }

    private Channel replies(boolean persistent) throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("q", true, false, false, null);
        channel.confirmSelect();
        for (int number : numbers(0, COUNT)) {
            reply(channel, number, persistent);
        }
        channel.waitForConfirmsOrDie(TestBroker.PATIENCE_MILLIS);
        return channel;
    }

    private void assertEachConsumerExaminesOnlyItsMatch(Channel channel, boolean persistent) throws Exception {
        assertThat(costOfTaking(channel, COUNT - 1), is((long) COUNT));
        for (int request = 0; request < 20; request++) {
            assertThat(costOfTaking(channel, request * 211), is(1L));
            reply(channel, COUNT + request, persistent);
            channel.waitForConfirmsOrDie(TestBroker.PATIENCE_MILLIS);
            assertThat(costOfTaking(channel, COUNT + request), is(1L));
        }
    }

    private static void reply(Channel channel, int number, boolean persistent) throws Exception {
        publish(channel, "", "q", number, persistent(persistent).correlationId("request-" + number), BODY_BYTES);
    }

    /** The number of messages that the queue examines during the life of one consumer. */
    private long costOfTaking(Channel channel, int number) throws Exception {
        long before = examined();
        try (Channel own = channel.getConnection().createChannel()) {
            Map<String, Object> selector = Map.of(Traffic.SELECTOR, "JMSCorrelationID = 'request-" + number + "'");
            assertThat(take(consume(own, "q", true, selector), 1), contains(number));
        }
        return examined() - before;
    }

    private long examined() throws Exception {
        return broker.ask((core, accounts) ->
                core.realm("/").host().queues().get("q").queue().examinedCount());
    }
}
