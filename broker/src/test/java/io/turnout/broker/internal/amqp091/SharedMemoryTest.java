package io.turnout.broker.internal.amqp091;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import io.netty.buffer.Unpooled;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.internal.amqp.BasicMethod;
import io.turnout.internal.amqp.QueueMethod;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What slow and stalled clients may hold, and what that does to the others. */
class SharedMemoryTest {
    private static final int MIB = 1 << 20;
    private static final long MEMORY_BYTES = 48L * MIB;
    private static final int LARGEST = 16 * MIB;
    private static final long PAST_HANDSHAKE_TIMEOUT = 11_000;

    private final SteppedBroker broker = new SteppedBroker(MEMORY_BYTES);
    private final MemoryBudget memory = broker.kernel.memory();
    private final SteppedClient prompt = broker.connect().declare("q").declare("other");

    @Test
    void slowUploadsTakeTurnsAndHoldUpNoSmallerMessage() {
        Runnable endFirst = broker.connect().beginToPublish("q", LARGEST);
        SteppedClient second = broker.connect().publish("q", LARGEST);
        assertThat(second.isBeingRead(), is(false));

        prompt.publish("other", MIB / 2);
        assertThat(broker.depthOf("other"), is(1L));

        endFirst.run();
        assertThat(broker.depthOf("q"), is(2L));
    }

    @Test
    void aStalledUploadIsEndedOnlyOnceAnotherWaits() {
        SteppedClient stalled = broker.connect();
        stalled.beginToPublish("q", LARGEST);
        stalled.methods.clear();
        broker.pass(PAST_HANDSHAKE_TIMEOUT);
        assertThat(stalled.methods, is(empty()));

        prompt.publish("other", LARGEST);
        broker.pass(100);

        assertThat(stalled.methods.toString(), containsString("handshake-timeout"));
        assertThat(broker.depthOf("other"), is(1L));
    }

    @Test
    void aClientThatHasNotLoggedInCannotHoldABegunMessage() {
        SteppedClient stranger = broker.accept().send(new BasicMethod.Publish("", "q", false, false));

        assertThat(stranger.methods.toString(), containsString("before connection.open"));
    }

    @Test
    void anAlarmThatHoldsUploadsLetsALargeRequestThrough() {
        memory.setDiskAlarm(true);
        for (int i = 0; i < 10; i++) {
            broker.connect().publish("q", 900_000);
        }
        assertThat(broker.depthOf("q"), lessThan(10L));

        prompt.send(
                new QueueMethod.Declare("new", false, true, false, false, false, Map.of("note", "x".repeat(100_000))));
        assertThat(prompt.methods, hasItem(new QueueMethod.DeclareOk("new", 0, 0)));

        memory.setDiskAlarm(false);
        broker.pass(100);
        assertThat(broker.depthOf("q"), is(10L));
    }

    @Test
    void aSlowReaderOfTheLargestMessageHoldsUpNoOne() {
        SteppedClient slow = broker.connect().consume("q").stopReading();
        prompt.publish("q", LARGEST).publish("other", MIB);
        fill("other", 100, 1000);

        prompt.consume("other");
        assertThat(prompt.bodySizes, hasSize(101));

        broker.pass(PAST_HANDSHAKE_TIMEOUT);
        slow.resumeReading();
        assertThat(slow.bodySizes, contains(LARGEST));
    }

    @Test
    void onlyTheStalledReadersThatHoldWhatAnotherWaitsForAreCutOff() {
        SteppedClient first = broker.connect().declare("a").consume("a").stopReading();
        SteppedClient second = broker.connect().declare("b").consume("b").stopReading();
        SteppedClient bystander = broker.connect().consume("other").stopReading();
        prompt.publish("a", 10 * MIB).publish("b", 10 * MIB).publish("other", 1000);

        prompt.publish("q", 1).publish("q", MIB).consume("q");
        assertThat(prompt.bodySizes, contains(1));

        broker.pass(PAST_HANDSHAKE_TIMEOUT);
        assertThat(prompt.bodySizes, contains(1, MIB));
        assertThat(first.isClosed() && second.isClosed(), is(true));
        assertThat(bystander.isClosed(), is(false));
    }

    @Test
    void aLargeMessageForManyStalledSubscribersIsFramedWithinTheBudgetAndReachesOneThatReads() {
        for (int i = 0; i < 100; i++) {
            subscribe(broker.connect(), "s" + i).stopReading();
        }
        subscribe(prompt, "q").send(Unpooled.wrappedBuffer(SteppedClient.message("amq.fanout", "", 4 * MIB)));

        assertThat(broker.unsentBytes(), lessThan(MEMORY_BYTES));
        assertThat(prompt.bodySizes, contains(4 * MIB));
    }

    @Test
    void stalledConsumersPastTheAllowanceLeaveOneThatReadsUnhindered() {
        for (int i = 0; i < 20; i++) {
            broker.connect().consume("q").stopReading();
        }
        fill("q", 250, 100_000);
        fill("other", 1000, 1000);

        prompt.consume("other");

        assertThat(broker.unsentBytes(), greaterThanOrEqualTo(16L * MIB));
        assertThat(prompt.bodySizes, hasSize(1000));
    }

    @Test
    void publishersThatIgnoreTheirReturnsAreNotReadUntilTheyCatchUp() {
        byte[] unroutable = SteppedClient.message("", "nowhere", 200_000);
        List<SteppedClient> publishers =
                Stream.generate(() -> broker.connect().stopReading()).limit(40).toList();
        for (SteppedClient publisher : publishers) {
            for (int i = 0; i < 10; i++) {
                publisher.send(Unpooled.wrappedBuffer(unroutable));
            }
        }
        assertThat(broker.unsentBytes(), lessThan(MEMORY_BYTES));

        SteppedClient last = publishers.get(39);
        last.resumeReading();
        assertThat(last.bodySizes, hasSize(10));
    }

    @Test
    void aDeepQueueDoesNotStarveAnotherOnTheSameSlowConnection() {
        fill("q", 100, 100_000);
        prompt.publish("other", 1);
        SteppedClient slow = broker.connect().stopReading().consume("q").consume("other");

        for (int i = 0; i < 3; i++) {
            slow.readOnce();
        }

        assertThat(slow.bodySizes, hasItem(1));
    }

    @Test
    void aMessageThatWaitsBehindAGetCountsAgainstTheBudget() {
        fill("q", 20, 100_000);
        prompt.publish("other", 1);
        SteppedClient slow = broker.connect().stopReading().consume("q");

        slow.send(new BasicMethod.Get("other", true)).publish("q", LARGEST);
        assertThat(memory.usedBytes(), greaterThanOrEqualTo((long) LARGEST));

        slow.resumeReading();
        assertThat(slow.bodySizes, hasItem(LARGEST));
        assertThat(memory.usedBytes(), lessThan((long) MIB));
    }

    private void fill(String queue, int count, int bodyBytes) {
        for (int i = 0; i < count; i++) {
            prompt.publish(queue, bodyBytes);
        }
    }

    private static SteppedClient subscribe(SteppedClient client, String queue) {
        return client.declare(queue)
                .send(new QueueMethod.Bind(queue, "amq.fanout", "", false, Map.of()))
                .consume(queue);
    }
}
