package io.turnout.habits;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(
        value = Provider.class,
        names = {"TURNOUT", "ARTEMIS"})
class ArtemisHabitsTest extends HabitFixture {
    @Test
    void aScheduledDeliveryTimeHolds() throws Exception {
        long due = System.currentTimeMillis() + 300;
        send("time", "a", Map.of("_AMQ_SCHED_DELIVERY", due));

        next(consumerOf("time"));
        assertThat(System.currentTimeMillis(), greaterThanOrEqualTo(due));
    }

    @ParameterizedTest
    @CsvSource({"default?last-value=true, _AMQ_LVQ_NAME", "keyed?last-value-key=symbol, symbol"})
    void aLastValueQueueKeepsTheLatestOfEachKeyInTheOrderSent(String queue, String key) throws Exception {
        send(queue, "gold 1", Map.of(key, "gold"));
        send(queue, "oil 1", Map.of(key, "oil"));
        send(queue, "news 1", Map.of());
        send(queue, "news 2", Map.of());
        send(queue, "gold 2", Map.of(key, "gold"));
        send(queue, "end", Map.of());

        assertThat(untilEnd(consumerOf(queue)), contains("oil 1", "news 1", "news 2", "gold 2"));
    }

    @Test
    void aValueThatIsRolledBackGivesWayToANewerOne() throws Exception {
        String queue = "stale?last-value-key=symbol";
        send(queue, "old", Map.of("symbol", "gold"));
        try (Session transacted = newSession(Session.SESSION_TRANSACTED)) {
            try (MessageConsumer consumer = transacted.createConsumer(transacted.createQueue(queue))) {
                next(consumer);
            }
            send(queue, "new", Map.of("symbol", "gold"));
            transacted.rollback();
        }
        send(queue, "end", Map.of());

        assertThat(untilEnd(consumerOf(queue)), contains("new"));
    }

    @Test
    void aRepeatedDuplicateIdIsDroppedByThatDestinationAlone() throws Exception {
        send("once", "first", Map.of("_AMQ_DUPL_ID", "1"));
        send("once", "again", Map.of("_AMQ_DUPL_ID", "1"));
        send("once", "end", Map.of("_AMQ_DUPL_ID", "2"));
        send("elsewhere", "other", Map.of("_AMQ_DUPL_ID", "1"));

        assertThat(untilEnd(consumerOf("once")), contains("first"));
        assertThat(next(consumerOf("elsewhere")).getStringProperty("_AMQ_DUPL_ID"), is("1"));
    }

    @Test
    void oneDuplicateFailsItsWholeTransaction() throws Exception {
        Session transacted = newSession(Session.SESSION_TRANSACTED);
        Queue queue = transacted.createQueue("batch");
        sendBatch(transacted, queue);
        transacted.rollback();
        sendBatch(transacted, queue);
        transacted.commit();
        sendBatch(transacted, queue);
        assertThrows(JMSException.class, transacted::commit);
        send(transacted, queue, "end", Map.of());
        transacted.commit();

        assertThat(untilEnd(consumerOf("batch")), contains("with ID", "without"));
    }

    @Test
    void theMessagesOfOneTransactionMayShareAnId() throws Exception {
        Session transacted = newSession(Session.SESSION_TRANSACTED);
        for (String text : List.of("a", "b", "end")) {
            send(transacted, transacted.createQueue("shared"), text, Map.of("_AMQ_DUPL_ID", "batch"));
        }
        transacted.commit();

        assertThat(untilEnd(consumerOf("shared")), contains("a", "b"));
    }

    /** Artemis has these settings in its configuration, as three attempts. */
    @Test
    void aQueuesOwnRedeliverySettingsHoldFromTheFirstFailure() throws Exception {
        String queue = provider == Provider.ARTEMIS
                ? "retried"
                : "retried?delivery-limit=2&redelivery-delay=150&redelivery-multiplier=2";
        send(queue, "a", Map.of());
        Session transacted = newSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = transacted.createConsumer(transacted.createQueue(queue));

        next(consumer);
        for (long wait : new long[] {150, 300}) {
            long failed = System.currentTimeMillis();
            transacted.rollback();
            next(consumer);
            assertThat(System.currentTimeMillis() - failed, greaterThanOrEqualTo(wait));
        }
        transacted.rollback();
        send(queue, "end", Map.of("_AMQ_SCHED_DELIVERY", System.currentTimeMillis() + 700));
        assertThat(untilEnd(consumer), empty());
    }

    @Test
    void anExclusiveQueueServesOneConsumerAtATime() throws Exception {
        checkExclusiveConsumers("one?exclusive=true");
    }

    @Test
    void aNegativeSequenceClosesAGroup() throws Exception {
        checkClosingAGroup("consumer-priority=5");
    }

    @Test
    void mode101AcknowledgesOneMessage() throws Exception {
        checkIndividualAcknowledgement(101);
    }

    private static void sendBatch(Session transacted, Queue queue) throws JMSException {
        send(transacted, queue, "with ID", Map.of("_AMQ_DUPL_ID", "batch"));
        send(transacted, queue, "without", Map.of());
    }
}
