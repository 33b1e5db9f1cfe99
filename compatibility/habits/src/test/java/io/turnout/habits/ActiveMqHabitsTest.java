package io.turnout.habits;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import jakarta.jms.DeliveryMode;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(
        value = Provider.class,
        names = {"TURNOUT", "ACTIVEMQ"})
class ActiveMqHabitsTest extends HabitFixture {
    @Test
    void aScheduledDelayHoldsAsANumberOrAString() throws Exception {
        long start = System.currentTimeMillis();
        send("delay", "number", Map.of("AMQ_SCHEDULED_DELAY", 300L));
        send("delay", "string", Map.of("AMQ_SCHEDULED_DELAY", "400"));
        send("delay", "plain", Map.of());

        MessageConsumer consumer = consumerOf("delay");
        Map<String, Long> waits = new HashMap<>();
        while (waits.size() < 3) {
            waits.put(next(consumer).getText(), System.currentTimeMillis() - start);
        }
        assertThat(waits.get("number"), greaterThanOrEqualTo(300L));
        assertThat(waits.get("string"), greaterThanOrEqualTo(400L));
    }

    @Test
    void aTimeToLiveStartsWhenTheScheduledDelayEnds() throws Exception {
        long start = System.currentTimeMillis();
        Message sent = message(session, "a", Map.of("AMQ_SCHEDULED_DELAY", 500L));
        session.createProducer(session.createQueue("life")).send(sent, DeliveryMode.PERSISTENT, 4, 60_000);

        assertThat(next(consumerOf("life")).getJMSExpiration(), greaterThanOrEqualTo(start + 60_500));
    }

    @Test
    void repeatsComeAPeriodApartAfterTheFirstEachWithItsOwnId() throws Exception {
        long start = System.currentTimeMillis();
        send(
                "repeat",
                "a",
                Map.of("AMQ_SCHEDULED_DELAY", 100L, "AMQ_SCHEDULED_PERIOD", 150L, "AMQ_SCHEDULED_REPEAT", 2));

        MessageConsumer consumer = consumerOf("repeat");
        Set<String> ids = new HashSet<>();
        for (int copy = 0; copy < 3; copy++) {
            Message message = next(consumer);
            ids.add(message.getJMSMessageID());
            assertThat(System.currentTimeMillis() - start, greaterThanOrEqualTo(100L + 150L * copy));
            assertThat(message.propertyExists("AMQ_SCHEDULED_REPEAT"), is(false));
        }
        send("repeat", "end", Map.of("AMQ_SCHEDULED_DELAY", 300L));
        assertThat(untilEnd(consumer), empty());
        assertThat(ids, hasSize(3));
    }

    @Test
    void aGreaterThanSignMatchesAnyFurtherWordsOrNone() throws Exception {
        MessageConsumer consumer = session.createConsumer(session.createTopic("price.>"));
        for (String topic : List.of("price", "price.eu", "price.eu.gold", "prices.eu")) {
            send(session, session.createTopic(topic), topic, Map.of());
        }
        send(session, session.createTopic("price.end"), "end", Map.of());
        assertThat(untilEnd(consumer), contains("price", "price.eu", "price.eu.gold"));
    }

    @Test
    void eachConsumerQueueOfAVirtualTopicKeepsItsOwnCopy() throws Exception {
        consumerOf("Consumer.A.VirtualTopic.Orders").close();
        MessageConsumer all = consumerOf("Consumer.B.VirtualTopic.>");
        MessageConsumer named = consumerOf("Consumer.C.VirtualTopic.Orders");
        Topic orders = session.createTopic("VirtualTopic.Orders");
        MessageConsumer subscriber = session.createConsumer(orders);

        send(session, orders, "order", Map.of());
        send(session, session.createTopic("VirtualTopic.Refunds"), "refund", Map.of());
        send(session, orders, "end", Map.of());

        assertThat(untilEnd(consumerOf("Consumer.A.VirtualTopic.Orders")), contains("order"));
        assertThat(untilEnd(named), contains("order"));
        assertThat(untilEnd(subscriber), contains("order"));
        assertThat(
                List.of(next(all).getText(), next(all).getText(), next(all).getText()),
                containsInAnyOrder("order", "refund", "end"));
    }

    @Test
    void optionsAreNoPartOfAQueuesName() throws Exception {
        Queue queue = session.createQueue("named?consumer.exclusive=true");
        assertThat(queue.getQueueName(), is("named"));
        assertThat(queue, is(session.createQueue("named")));
    }

    @Test
    void anExclusiveConsumerGetsEverythingUntilItCloses() throws Exception {
        checkExclusiveConsumers("one?consumer.exclusive=true");
    }

    @Test
    void aConsumerWithoutPrefetchLeavesMessagesToOthers() throws Exception {
        MessageConsumer idle = consumerOf("pull?consumer.prefetchSize=0");
        for (String text : List.of("a", "b", "c", "end")) {
            send("pull", text, Map.of());
        }
        assertThat(next(idle).getText(), is("a"));
        assertThat(untilEnd(consumerOf("pull")), contains("b", "c"));
    }

    @Test
    void aNegativeSequenceClosesAGroup() throws Exception {
        checkClosingAGroup("consumer.priority=5");
    }

    @Test
    void modeFourAcknowledgesOneMessage() throws Exception {
        checkIndividualAcknowledgement(4);
    }
}
