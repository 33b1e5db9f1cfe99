package io.turnout.management;

import static io.turnout.management.ManagedBroker.queue;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.Channel;
import jakarta.jms.JMSContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExplainTest {
    @RegisterExtension
    final ManagedBroker broker = new ManagedBroker();

    private JsonNode explain(String exchange, String key, Map<String, Object> headers) throws Exception {
        return broker.succeed(
                "POST",
                "/api/exchanges/%2F/" + exchange + "/explain",
                Map.of("routing_key", key, "properties", Map.of("headers", headers)));
    }

    /** By subscription or queue name: "matched", or the clause and the reason. */
    private static Map<String, String> verdicts(JsonNode answer) {
        Map<String, String> verdicts = new TreeMap<>();
        for (JsonNode queue : answer.get("queues")) {
            verdicts.put(
                    queue.at("/subscription/name").asText(queue.get("name").asText()),
                    queue.get("matched").asBoolean()
                            ? "matched"
                            : queue.get("clause").asText("") + ": "
                                    + queue.get("reason").asText());
        }
        return verdicts;
    }

    private static void subscribe(JMSContext jms, String name, String topic, String selector) {
        jms.createSharedDurableConsumer(jms.createTopic(topic), name, selector).close();
    }

    @Test
    void eachSubscriptionMatchesOrNamesItsFailingClause() throws Exception {
        JMSContext jms = broker.jms(JMSContext.AUTO_ACKNOWLEDGE);
        subscribe(jms, "all", "#", null);
        subscribe(jms, "big", "prices", "region = 'eu' AND amount > 100");
        subscribe(jms, "us", "prices", "region = 'us'");
        subscribe(jms, "news", "news", null);
        broker.succeed("PUT", "/api/vhosts/%2F", Map.of("tracing", true));
        subscribe(jms, "eu", "prices", "region IN ('eu', 'uk')");
        broker.succeed("PUT", queue("trace"), null);
        broker.succeed("POST", "/api/bindings/%2F/e/amq.rabbitmq.trace/q/trace", Map.of("routing_key", "#"));

        Map<String, String> verdicts =
                verdicts(explain("amq.topic", "prices", Map.of("region", "eu", "amount", "500")));

        assertThat(
                verdicts,
                is(Map.of(
                        "all",
                        "matched",
                        "eu",
                        "matched",
                        "big",
                        "amount > 100: amount is the string \"500\", and the selector compares it with a number",
                        "us",
                        "region = 'us': region is \"eu\"",
                        "news",
                        ": the key \"prices\" does not match \"news\"")));
        assertThat(broker.get("/api/overview").at("/message_stats/publish").asInt(), is(0));
    }

    @Test
    void aPathThroughExchangesShowsEachStep() throws Exception {
        Channel channel = broker.rabbit();
        channel.exchangeDeclare("front", "direct", true, false, Map.of("alternate-exchange", "amq.headers"));
        for (String name : List.of("direct", "pdf", "filtered", "rest")) {
            channel.queueDeclare(name, true, false, false, null);
        }
        channel.queueBind("direct", "front", "known");
        channel.queueBind("pdf", "amq.headers", "", Map.of("format", "pdf", "pages", 3));
        channel.queueBind("filtered", "amq.headers", "", Map.of("x-filter-jms-selector", "pages > 3"));
        channel.queueBind("rest", "amq.headers", "");

        JsonNode answer = explain("front", "other", Map.of("format", "zip", "pages", 3));

        assertThat(
                verdicts(answer),
                is(Map.of(
                        "rest",
                        "matched",
                        "direct",
                        ": the key \"other\" is not \"known\"",
                        "pdf",
                        ": format is \"zip\", and the binding wants \"pdf\"",
                        "filtered",
                        "pages > 3: pages is 3")));
        assertThat(answer.get("steps").findValuesAsText("kind"), hasItem("alternate"));
        assertThat(
                explain("amq.default", "missing", Map.of())
                        .at("/steps/0/reason")
                        .asText(),
                is("there is no queue \"missing\""));
    }

    @Test
    void oneQueueAmongManyCanBeAskedAbout() throws Exception {
        Channel channel = broker.rabbit();
        for (int n = 0; n < 120; n++) {
            channel.queueDeclare("q" + n, false, true, false, null);
            channel.queueBind("q" + n, "amq.direct", "k" + n);
        }

        JsonNode all = explain("amq.direct", "k118", Map.of());
        JsonNode one = broker.succeed(
                "POST", "/api/exchanges/%2F/amq.direct/explain", Map.of("routing_key", "k118", "queue", "q119"));

        assertThat(all.get("truncated").asBoolean(), is(true));
        assertThat(verdicts(all), hasEntry("q118", "matched"));
        assertThat(verdicts(one), is(Map.of("q118", "matched", "q119", ": the key \"k118\" is not \"k119\"")));
    }

    @Test
    void explainAgreesWithWhereMessagesGo() throws Exception {
        JMSContext jms = broker.jms(JMSContext.AUTO_ACKNOWLEDGE);
        List<String> selectors = Arrays.asList(null, "n = 1", "n > 0 AND s = 'a'", "s = 'b' OR n = 2", "s IS NULL");
        List<String> topics = List.of("a.x", "a.*", "#", "b.x");
        for (int n = 0; n < 20; n++) {
            subscribe(jms, "s" + n, topics.get(n % 4), selectors.get(n % 5));
        }
        Map<String, Integer> expected = new TreeMap<>();
        Random random = new Random(4);
        for (int round = 0; round < 40; round++) {
            String key = List.of("a.x", "a.y", "b.x").get(random.nextInt(3));
            Map<String, Object> headers = Map.of(
                    "n",
                    List.of(1, 2, "1", 1.0).get(random.nextInt(4)),
                    random.nextBoolean() ? "s" : "t",
                    random.nextBoolean() ? "a" : "b");
            verdicts(explain("amq.topic", key, headers))
                    .forEach((name, verdict) -> expected.merge(name, verdict.equals("matched") ? 1 : 0, Integer::sum));
            broker.succeed(
                    "POST",
                    "/api/exchanges/%2F/amq.topic/publish",
                    Map.of("routing_key", key, "payload", "", "properties", Map.of("headers", headers)));
        }

        Map<String, Integer> actual = new TreeMap<>();
        broker.get("/api/subscriptions")
                .forEach(queue -> actual.put(
                        queue.at("/subscription/name").asText(),
                        queue.get("messages").asInt()));
        assertThat(actual, is(expected));
    }
}
