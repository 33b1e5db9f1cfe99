package io.turnout.broker;

import static io.turnout.broker.Traffic.consume;
import static io.turnout.broker.Traffic.drain;
import static io.turnout.broker.Traffic.numbers;
import static io.turnout.broker.Traffic.persistent;
import static io.turnout.broker.Traffic.publish;
import static io.turnout.broker.Traffic.refusalOf;
import static io.turnout.broker.Traffic.take;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.Return;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void confirmedMessagesReachAConsumerInOrder(int ioThreads) throws Exception {
        broker.configure(settings -> settings.ioThreads(ioThreads));
        Channel channel = withMessages(0);
        BlockingQueue<Delivery> inbox = consume(broker.channel(), "q", true, null);
        channel.confirmSelect();
        for (int number : numbers(0, 3000)) {
            publish(channel, "", "q", number, persistent(number % 2 == 0), 4096);
        }
        channel.waitForConfirmsOrDie(TestBroker.PATIENCE_MILLIS);
        assertThat(take(inbox, 3000), is(numbers(0, 3000)));
    }

    @Test
    void aConsumerThatMissedItsTurnGetsTheNextOnceItHasRoom() throws Exception {
        Channel channel = withMessages(0);
        channel.basicQos(1);
        BlockingQueue<Delivery> slow = consume(channel, "q", false, null);
        BlockingQueue<Delivery> fast = consume(broker.channel(), "q", true, null);
        publish(channel, "q", numbers(0, 3));
        assertThat(take(fast, 2), is(numbers(1, 3)));

        channel.basicAck(slow.take().getEnvelope().getDeliveryTag(), false);
        publish(channel, "q", numbers(3, 5));

        assertThat(take(fast, 1), is(numbers(4, 5)));
        assertThat(take(slow, 1), is(numbers(3, 4)));
    }

    @Test
    void aBodyOfManyFramesArrivesWhole() throws Exception {
        Channel channel = withMessages(0);
        byte[] body = new byte[3_000_000];
        new Random(1).nextBytes(body);
        channel.basicPublish("", "q", null, body);
        assertArrayEquals(body, channel.basicGet("q", true).getBody());
    }

    @Test
    void aBodyPastTheLimitClosesOnlyTheChannel() throws Exception {
        broker.configure(settings -> settings.maxMessageBytes(100));
        Channel channel = withMessages(0);
        channel.basicPublish("", "q", null, new byte[101]);
        assertThat(refusalOf(channel, () -> channel.messageCount("q")), is(406));
    }

    @Test
    void requeuedMessagesTakeTheirOldPlacesAndSettledOnesAreGone() throws Exception {
        Channel channel = withMessages(6);
        for (int i = 0; i < 5; i++) {
            assertThat(channel.basicGet("q", false).getEnvelope().isRedeliver(), is(false));
        }
        channel.basicReject(5, true);
        channel.basicReject(4, false);
        channel.basicAck(2, false);
        channel.basicNack(3, true, true);
        assertThat(channel.basicGet("q", false).getEnvelope().isRedeliver(), is(true));
        channel.basicRecover();
        assertThat(drain(channel, "q"), contains(0, 2, 4, 5));
    }

    @Test
    void anUnknownDeliveryTagClosesTheChannel() throws Exception {
        Channel channel = withMessages(0);
        channel.basicAck(7, false);
        assertThat(refusalOf(channel, () -> channel.messageCount("q")), is(406));
    }

    @ParameterizedTest
    @CsvSource({"false, 4", "true, 2"})
    void prefetchBoundsEachConsumerOrTheWholeChannel(boolean global, long outstanding) throws Exception {
        Channel channel = withMessages(10);
        channel.basicQos(2, global);
        consume(channel, "q", false, null);
        consume(channel, "q", false, null);
        assertThat(channel.messageCount("q"), is(10 - outstanding));
        channel.basicAck(2, true);
        assertThat(channel.messageCount("q"), is(8 - outstanding));
    }

    @Test
    void consumersTakeTurns() throws Exception {
        Channel channel = withMessages(0);
        BlockingQueue<Delivery> first = consume(channel, "q", true, null);
        BlockingQueue<Delivery> second = consume(channel, "q", true, null);
        publish(channel, "q", numbers(0, 4));
        assertThat(take(first, 2), contains(0, 2));
        assertThat(take(second, 2), contains(1, 3));
    }

    @Test
    void aSelectorLeavesTheRestInOrderAndSeesWhatComesBack() throws Exception {
        Channel channel = withMessages(5);
        channel.basicGet("q", false);
        BlockingQueue<Delivery> inbox = consume(channel, "q", true, Map.of(Traffic.SELECTOR, "n = 0 OR n = 3"));
        channel.basicReject(1, true);
        assertThat(take(inbox, 2), contains(3, 0));
        assertThat(drain(channel, "q"), contains(1, 2, 4));
    }

    @Test
    void anUnroutableMandatoryMessageIsReturnedAndConfirmed() throws Exception {
        Channel channel = broker.channel();
        CompletableFuture<Return> returned = new CompletableFuture<>();
        channel.addReturnListener(returned::complete);
        channel.confirmSelect();
        channel.basicPublish("", "nowhere", true, null, new byte[1]);
        channel.waitForConfirmsOrDie(TestBroker.PATIENCE_MILLIS);
        assertThat(returned.getNow(null).getReplyCode(), is(312));
    }

    @Test
    void aTransactionAppliesItsPublishesAndAcksOnlyAtCommit() throws Exception {
        Channel observer = withMessages(2);
        Channel channel = broker.channel();
        channel.txSelect();
        channel.basicGet("q", false);
        channel.basicGet("q", false);
        channel.basicAck(2, true);
        publish(channel, "", "q", 2);
        channel.txRollback();
        channel.basicAck(1, false);
        publish(channel, "", "q", 3);
        assertThat(channel.messageCount("q"), is(0L));
        channel.txCommit();
        channel.basicAck(2, false);
        publish(channel, "", "q", 4);
        channel.close();
        assertThat(drain(observer, "q"), contains(1, 3));
    }

    private Channel withMessages(int count) throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("q", true, false, false, null);
        publish(channel, "q", numbers(0, count));
        assertThat(channel.messageCount("q"), is((long) count));
        return channel;
    }
}
