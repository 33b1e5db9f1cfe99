package io.turnout.management;

import static io.turnout.management.ManagedBroker.encode;
import static io.turnout.management.ManagedBroker.queue;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.Channel;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MessagesTest {
    @RegisterExtension
    final ManagedBroker broker = new ManagedBroker();

    private JMSContext jms;

    @BeforeEach
    void connect() {
        jms = broker.jms(JMSContext.SESSION_TRANSACTED);
    }

    /** Each message is its number, which is also the property n. */
    private void fill(String queue, int count, int padding) {
        for (int n = 0; n < count; n++) {
            jms.createProducer()
                    .setProperty("n", n)
                    .setProperty("padding", " ".repeat(padding))
                    .send(jms.createQueue(queue), Integer.toString(n));
        }
        jms.commit();
    }

    private List<String> bodies(String queue, String query) throws Exception {
        return broker.get(queue(queue) + "/messages?" + query).findValuesAsText("payload");
    }

    @Test
    void browsingPagesByASelectorAndLeavesMessagesAsTheyWere() throws Exception {
        fill("q", 10, 0);
        broker.restart();
        connect();

        JsonNode page = broker.get(queue("q") + "/messages?offset=1&limit=2&selector=" + encode("n > 5"));
        assertThat(page.findValuesAsText("payload"), contains("7", "8"));
        assertThat(page.get("more").asBoolean(), is(true));
        assertThat(
                page.at("/items/0/typed_properties").toString(),
                containsString("{\"name\":\"n\",\"type\":\"int\",\"value\":\"7\"}"));
        assertThat(
                broker.get(queue("q") + "/messages?offset=8&limit=2")
                        .get("more")
                        .asBoolean(),
                is(false));
        broker.succeed("POST", queue("q") + "/get", Map.of("count", 1, "ackmode", "ack_requeue_true"));

        Message first = jms.createConsumer(jms.createQueue("q")).receive();
        assertThat(List.of(first.getBody(String.class), first.getJMSRedelivered()), contains("0", false));
    }

    @Test
    void aBodyIsTextUpToTheLastWholeCharacterAndAnObjectStaysBytes() throws Exception {
        jms.createProducer().send(jms.createQueue("q"), "aé").send(jms.createQueue("q"), new ArrayList<>(List.of(1)));
        jms.commit();

        JsonNode page = broker.get(queue("q") + "/messages?truncate=2");
        assertThat(page.findValuesAsText("payload"), contains("a", "rO0="));
        assertThat(page.findValuesAsText("kind"), contains("text", "object"));
    }

    @Test
    void scheduledMessagesAreShownSoonestFirst() throws Exception {
        for (int hours : new int[] {3, 1, 2}) {
            jms.createProducer().setDeliveryDelay(hours * 3_600_000L).send(jms.createQueue("q"), hours + " h");
        }
        jms.commit();

        JsonNode page = broker.get(queue("q") + "/scheduled?limit=2");
        assertThat(page.findValuesAsText("payload"), contains("1 h", "2 h"));
        assertThat(page.at("/items/0/due_at").asLong(), greaterThan(System.currentTimeMillis()));
        assertThat(page.get("more").asBoolean(), is(true));
    }

    @Test
    void scheduledMessagesWithLargeHeadersAreAllShownPageByPage() throws Exception {
        for (int n = 0; n < 200; n++) {
            jms.createProducer()
                    .setDeliveryDelay(3_600_000)
                    .setProperty("padding", " ".repeat(50_000))
                    .send(jms.createQueue("q"), "m" + n);
        }
        jms.commit();
        broker.restart();

        List<String> seen = new ArrayList<>();
        JsonNode page;
        do {
            page = broker.get(queue("q") + "/scheduled?limit=1000&offset=" + seen.size());
            seen.addAll(page.findValuesAsText("payload"));
        } while (page.get("more").asBoolean());

        assertThat(seen, is(IntStream.range(0, 200).mapToObj(n -> "m" + n).toList()));
    }

    @Test
    void aLongMoveBySelectorKeepsOrderAndOutlastsARestart() throws Exception {
        fill("from", 1000, 5000);
        fill("to", 1, 0);
        JsonNode moved = broker.succeed("POST", queue("from") + "/move", Map.of("to", "to", "selector", "n >= 2"));
        assertThat(moved.get("count").asInt(), is(998));

        broker.restart();
        assertThat(bodies("from", ""), contains("0", "1"));
        assertThat(
                bodies("to", "limit=1000"),
                is(IntStream.range(0, 1000)
                        .filter(n -> n != 1)
                        .mapToObj(Integer::toString)
                        .toList()));
    }

    @Test
    void aMoveToTheSameQueueEndsAndOneToAFullQueueLeavesTheRest() throws Exception {
        fill("q", 3, 0);
        broker.succeed("POST", queue("q") + "/move", Map.of("to", "q", "selector", "n < 2"));
        assertThat(bodies("q", ""), contains("2", "0", "1"));

        broker.rabbit().queueDeclare("small", true, false, false, Map.of("x-max-length", 1));
        JsonNode outcome = broker.succeed("POST", queue("q") + "/move", Map.of("to", "small"));
        assertThat(outcome.get("left").toString(), is("{\"queue 'small' in vhost '/' is full\":2}"));
        assertThat(bodies("q", ""), contains("0", "1"));
    }

    @Test
    void aDeadLetterSaysWhereItDiedAndIsReplayedToThatSubscriptionAlone() throws Exception {
        Topic topic = jms.createTopic("prices");
        jms.createSharedDurableConsumer(topic, "other").close();
        JMSConsumer consumer = jms.createSharedDurableConsumer(topic, "failing");
        jms.createProducer().send(topic, "gold");
        jms.commit();
        for (int delivery = 0; delivery < 2; delivery++) {
            consumer.receive();
            jms.rollback();
        }
        String dead = "DLQ.amq.durable.failing";
        fill(dead, 1, 0);
        JsonNode death = broker.get(queue(dead) + "/messages").at("/items/0/death");
        assertThat(
                Stream.of("reason", "queue", "routing_key", "count")
                        .map(name -> death.get(name).asText())
                        .toList(),
                contains("delivery_limit", "amq.durable.failing", "prices", "1"));

        JsonNode outcome = broker.succeed("POST", queue(dead) + "/replay", null);
        assertThat(outcome.toString(), is("{\"count\":1,\"left\":{\"not a dead letter\":1}}"));
        Message again = consumer.receive();
        assertThat(List.of(again.getJMSDestination(), again.getIntProperty("JMSXDeliveryCount")), contains(topic, 1));
        assertThat(bodies("amq.durable.other", ""), contains("gold"));
    }

    @Test
    void aReplayOfTheLiveQueueLeavesAReplayedMessageInItsPlace() throws Exception {
        fill("q", 1, 0);
        try (JMSConsumer consumer = jms.createConsumer(jms.createQueue("q"))) {
            for (int delivery = 0; delivery < 2; delivery++) {
                consumer.receive();
                jms.rollback();
            }
        }
        broker.succeed("POST", queue("DLQ.q") + "/replay", null);
        jms.createProducer().send(jms.createQueue("q"), "later");
        jms.commit();

        JsonNode outcome = broker.succeed("POST", queue("q") + "/replay", null);

        assertThat(outcome.at("/left/already in the queue where it died").asInt(), is(1));
        assertThat(bodies("q", ""), contains("0", "later"));
    }

    @Test
    void messagesAreDeletedByIdOrTakenOrPurged() throws Exception {
        fill("q", 5, 0);
        String id = broker.get(queue("q") + "/messages").at("/items/1/id").asText();
        broker.succeed("POST", queue("q") + "/discard", Map.of("ids", List.of(id)));

        JsonNode taken =
                broker.succeed("POST", queue("q") + "/get", Map.of("count", 2, "ackmode", "ack_requeue_false"));
        assertThat(taken.findValuesAsText("payload"), contains("0", "2"));
        assertThat(taken.findValuesAsText("message_count"), contains("3", "2"));
        var purge =
                broker.call("guest", "DELETE", queue("q") + "/contents", null).response();
        assertThat(purge.headers().allValues("X-Purged"), contains("2"));
        assertThat(bodies("q", ""), empty());
    }

    @Test
    void aChoiceThatIsUnclearTouchesNothing() throws Exception {
        fill("q", 1, 0);
        for (String body : List.of(
                "{\"selecter\":\"n=7\"}",
                "{\"ids\":[]}",
                "{\"selector\":\"n=\"}",
                "{\"limit\":-1}",
                "[",
                "{\"selector\":7}")) {
            assertThat(
                    body,
                    broker.call("guest", "POST", queue("q") + "/discard", body).status(),
                    is(400));
        }
        assertThat(
                broker.call("guest", "POST", queue("q") + "/move", Map.of("to", "missing"))
                        .status(),
                is(404));
        assertThat(bodies("q", ""), contains("0"));
    }

    @Test
    void aPausedQueueDeliversNothingUntilItIsResumedEvenAfterARestart() throws Exception {
        fill("q", 1, 0);
        broker.succeed("PUT", queue("q") + "/paused", null);
        broker.restart();
        connect();

        JMSConsumer consumer = jms.createConsumer(jms.createQueue("q"));
        assertThat(consumer.receiveNoWait(), nullValue());
        assertThat(broker.rabbit().basicGet("q", true), nullValue());
        assertThat(bodies("q", ""), contains("0"));
        broker.succeed("DELETE", queue("q") + "/paused", null);
        assertThat(consumer.receiveBody(String.class), is("0"));
    }

    @Test
    void aQueueShowsItsCountsAndTheAgesOfItsOldest() throws Exception {
        fill("q", 3, 0);
        long sent = System.currentTimeMillis();
        broker.restart();
        Channel channel = broker.rabbit();
        await().until(() -> broker.get(queue("q")).get("oldest_ready_age_ms").isNumber());
        long waited = System.currentTimeMillis() - sent;
        assertThat(broker.get(queue("q")).get("oldest_ready_age_ms").asLong(), greaterThanOrEqualTo(waited));

        channel.basicAck(channel.basicGet("q", false).getEnvelope().getDeliveryTag(), false);
        long tag = channel.basicGet("q", false).getEnvelope().getDeliveryTag();
        JsonNode queue = broker.get(queue("q"));
        assertThat(
                Stream.of(
                                "/messages_ready",
                                "/messages_unacknowledged",
                                "/message_stats/deliver_get",
                                "/message_stats/ack")
                        .map(path -> queue.at(path).asInt())
                        .toList(),
                contains(1, 1, 2, 1));
        assertThat(queue.get("oldest_unacknowledged_age_ms").isNumber(), is(true));

        channel.basicReject(tag, false);
        await().until(() -> broker.get(queue("q")).at("/message_stats/discard").asInt(), is(1));
        assertThat(broker.get(queue("q")).get("oldest_unacknowledged_age_ms").isNull(), is(true));
    }
}
