package io.turnout.broker.internal.core.queue;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.nullValue;

import io.turnout.broker.internal.core.message.Handling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is done to a backlog that has left memory stays within the byte budget, and keeps its order. */
class SpillingTest {
    private static final Handling PERSISTENT = new Handling(true, 0, 0, 0, 0);
    private static final long HOUR_MILLIS = 3_600_000;

    private final SteppedQueue rig = new SteppedQueue(new SlowIndexStore(() -> false));
    private final List<Long> sent = new ArrayList<>();
    private final List<Long> received = new ArrayList<>();

    @Test
    void aQueueThatFillsSlowlyWhileOthersAreBusyRaisesNoAlarm() {
        for (int n = 0; n < 5000; n++) {
            rig.evictEverything();
            send(1, Map.of(), PERSISTENT);
        }
        assertThat(rig.kernel.memory().alarm(), nullValue());
        assertAllArriveAndNothingIsLeft();
    }

    @Test
    void aQueueThatWasEmptyWhenMemoryRanShortStillSpills() {
        send(1, Map.of(), PERSISTENT);
        consumer().grant(1);
        rig.runUntilIdle();
        rig.evictEverything();
        send(100, Map.of("padding", "x".repeat(10_000)), PERSISTENT);
        assertThat(rig.kernel.memory().alarm(), nullValue());
        assertAllArriveAndNothingIsLeft();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void messagesDelayedForLongRaiseNoAlarmAndNoneComesEarly(boolean persistent) {
        send(3000, Map.of(), new Handling(persistent, 0, 0, 0, rig.now() + HOUR_MILLIS));
        assertThat(rig.kernel.memory().alarm(), nullValue());
        rig.passTime(HOUR_MILLIS - 1);
        assertThat(rig.queue.messageCount(), is(0L));
        for (int millis = 0; millis < 10; millis++) {
            rig.passTime(1);
        }
        assertAllArriveAndNothingIsLeft();
    }

    @Test
    void readingAheadAllowsForLargeHeaders() {
        send(300, Map.of("padding", "x".repeat(10_000)), PERSISTENT);
        rig.evictEverything();
        consumer().grant(1);
        rig.endTurn();
        assertThat(rig.journal.bytesRead(), both(greaterThan(0L)).and(lessThan(SteppedQueue.BUDGET_BYTES)));
        assertAllArriveAndNothingIsLeft();
    }

    @Test
    void aSlowConsumerReadsLittleAheadOnceThatHasBeenWasted() {
        send(2000, Map.of(), PERSISTENT);
        SteppedQueue.Taker slow = consumer();
        for (int n = 0; n < 100; n++) {
            rig.evictEverything();
            slow.grant(1);
            rig.runUntilIdle();
        }
        assertThat(received, hasSize(100));
        assertThat(rig.journal.messagesRead(), lessThan(20L * 100));
    }

    @Test
    void aNewLengthLimitDeadLettersInOrderAndNoFasterThanTheLogIsRead() {
        send(10_000, Map.of(), PERSISTENT);
        rig.reconfigure(Map.of("x-max-length", 10, "x-dead-letter-exchange", "dead"));
        for (int turn = 0; turn < 10; turn++) {
            rig.endTurn();
            assertThat(rig.kernel.memory().alarm(), nullValue());
        }
        rig.runUntilIdle();
        assertThat(rig.deadLetters, is(sent.subList(0, 9990)));
        received.addAll(rig.deadLetters);
        assertAllArriveAndNothingIsLeft();
    }

    @Test
    void aRejectedMessageDoesNotOvertakeOneThatMustBeReadFirst() {
        rig.reconfigure(Map.of("x-dead-letter-exchange", "dead"));
        send(20, Map.of("padding", "x".repeat(10_000)), PERSISTENT);
        List<Entry> out = new ArrayList<>();
        rig.new Taker(null, out::add).grant(20);
        rig.runUntilIdle();
        rig.queue.discard(out.get(19), DeathReason.REJECTED);
        rig.queue.discard(out.get(0), DeathReason.REJECTED);
        rig.runUntilIdle();
        assertThat(rig.deadLetters, contains(sent.get(19), sent.get(0)));
    }

    @Test
    void aPurgeEmptiesTheQueueAtOnceAndTellsTheLogAtItsOwnPace() {
        send(3 * Purge.SLICE, Map.of(), PERSISTENT);
        List<Integer> loggedWhenDone = new ArrayList<>();
        assertThat(rig.queue.purge(), is(3L * Purge.SLICE));
        assertThat(rig.queue.messageCount(), is(0L));
        rig.queue.whenPurged(() -> {
            rig.kernel.log().flush();
            loggedWhenDone.add(rig.journal.size());
        });
        sent.clear();
        send(10, Map.of(), PERSISTENT);
        assertThat(rig.journal.size(), greaterThan(Purge.SLICE));
        assertThat(loggedWhenDone, is(empty()));
        rig.runUntilIdle();
        assertThat(loggedWhenDone, contains(10));
        assertAllArriveAndNothingIsLeft();
    }

    @Test
    void aDeletedQueueGivesItsMemoryBack() {
        send(2 * Purge.SLICE, Map.of(), PERSISTENT);
        rig.reconfigure(Map.of("x-max-length", 10, "x-dead-letter-exchange", "dead"));
        rig.endTurn();
        rig.queue.close();
        rig.runUntilIdle();
        assertThat(rig.kernel.memory().usedBytes(), is(0L));
    }

    private void send(int count, Map<String, Object> headers, Handling handling) {
        for (int n = 0; n < count; n++) {
            sent.add(rig.add(headers, 16, handling));
            rig.endTurn();
        }
    }

    private SteppedQueue.Taker consumer() {
        return rig.new Taker(null, entry -> {
            received.add(entry.message().id());
            rig.queue.settle(entry);
        });
    }

    private void assertAllArriveAndNothingIsLeft() {
        consumer().grant(Integer.MAX_VALUE);
        rig.runUntilIdle();
        assertThat(received, is(sent));
        assertThat(rig.kernel.memory().usedBytes(), is(0L));
        assertThat(rig.journal.size(), is(0));
    }
}
