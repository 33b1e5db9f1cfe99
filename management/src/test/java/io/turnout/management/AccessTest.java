package io.turnout.management;

import static io.turnout.management.ManagedBroker.queue;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import jakarta.jms.JMSContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AccessTest {
    @RegisterExtension
    final ManagedBroker broker = new ManagedBroker();

    @BeforeEach
    void declare() throws Exception {
        Channel channel = broker.rabbit();
        for (String name : List.of("own.a", "own.b", "secret")) {
            channel.queueDeclare(name, true, false, false, null);
        }
    }

    private int status(String user, String method, String path, Object body, String... headers) throws Exception {
        return broker.call(user, method, path, body, headers).status();
    }

    @Test
    void aRequestNeedsALoginAndATag() throws Exception {
        broker.addUser("plain", ".*");
        assertThat(status(null, "GET", "/api/queues", null), is(401));
        assertThat(status("nobody", "GET", "/api/queues", null), is(401));
        assertThat(status("plain", "GET", "/api/queues", null), is(401));
        assertThat(status("guest", "GET", "/api/queues", null), is(200));
    }

    @Test
    void onlyMonitoringSeesOtherVhostsAndNoTagOpensTheirMessages() throws Exception {
        broker.addUser("manager", null, "management");
        broker.addUser("admin", null, "administrator");
        assertThat(broker.call("manager", "GET", "/api/queues", null).text(), is("[]"));
        assertThat(status("manager", "GET", queue("secret"), null), is(401));
        assertThat(status("admin", "GET", queue("secret"), null), is(200));
        assertThat(status("admin", "GET", queue("secret") + "/messages", null), is(401));
    }

    @Test
    void workOnMessagesKeepsToTheUsersPatterns() throws Exception {
        broker.addUser("ann", "^own", "management");
        assertThat(status("ann", "POST", queue("own.a") + "/move", Map.of("to", "own.b")), is(200));
        assertThat(status("ann", "POST", queue("own.a") + "/move", Map.of("to", "secret")), is(401));
        for (String call : List.of(
                "GET messages", "GET scheduled", "POST replay", "POST discard", "DELETE contents", "PUT paused")) {
            String[] parts = call.split(" ", 2);
            assertThat(call, status("ann", parts[0], queue("secret") + "/" + parts[1], null), is(401));
        }
        String temporary =
                broker.jms(JMSContext.AUTO_ACKNOWLEDGE).createTemporaryQueue().getQueueName();
        assertThat(status("ann", "GET", queue(temporary) + "/messages", null), is(401));
    }

    @Test
    void aNamedSubscriptionToATemporaryTopicIsNotOpenToAll() throws Exception {
        broker.addUser("ann", "^own", "management");
        JMSContext jms = broker.jms(JMSContext.AUTO_ACKNOWLEDGE);
        jms.createSharedConsumer(jms.createTemporaryTopic(), "replies");
        String path = queue(broker.get("/api/subscriptions").at("/0/name").asText()) + "/messages";

        assertThat(status("ann", "GET", path, null), is(401));
        assertThat(status("guest", "GET", path, null), is(200));
    }

    @Test
    void aForgedDeathIsNoWayIntoAForbiddenQueue() throws Exception {
        broker.addUser("ann", "^own", "management");
        Channel channel = broker.rabbit();
        Map<String, Object> headers = Map.of("x-death", List.of(Map.of("reason", "rejected", "queue", "secret")));
        channel.basicPublish(
                "", "own.a", new AMQP.BasicProperties.Builder().headers(headers).build(), new byte[0]);
        await().until(() -> channel.messageCount("own.a"), is(1L));

        assertThat(
                broker.call("ann", "POST", queue("own.a") + "/replay", null).text(),
                containsString("refused for user 'ann'"));
        assertThat(channel.messageCount("secret"), is(0L));
    }

    @Test
    void anotherSitesPageIsRefused() throws Exception {
        String path = queue("secret") + "/contents";
        assertThat(status("guest", "DELETE", path, null, "Origin", "http://localhost:1"), is(403));
        assertThat(status("guest", "DELETE", path, null, "Sec-Fetch-Site", "same-site"), is(403));
        assertThat(status("guest", "DELETE", path, null, "Origin", broker.url("")), is(204));
    }

    @Test
    void listsAreFilteredSortedAndPaged() throws Exception {
        JsonNode page = broker.get("/api/queues?page=2&page_size=1&name=OWN&sort=messages&columns=name");
        assertThat(
                page.toString(),
                is(
                        "{\"filtered_count\":2,\"item_count\":1,\"items\":[{\"name\":\"own.b\"}],\"page\":2,\"page_count\":2,\"page_size\":1,\"total_count\":3}"));
        assertThat(
                broker.get("/api/queues/%2F?use_regex=true&name=t$&sort_reverse=true")
                        .findValuesAsText("name"),
                contains("secret"));
        assertThat(status("guest", "GET", "/api/queues?page=9", null), is(400));
    }

    @Test
    void eachTagOpensOnlyItsOwnRoutes() throws Exception {
        List<String> tags = List.of("management", "policymaker", "monitoring");
        tags.forEach(tag -> broker.addUser(tag, ".*", tag));
        Map<String, String> allowed =
                new LinkedHashMap<>(Map.of("PUT policies/%2F/p", "policymaker", "GET nodes", "monitoring"));
        Stream.of(
                        "GET users",
                        "PUT users/u",
                        "GET permissions",
                        "PUT permissions/%2F/management",
                        "PUT vhosts/v",
                        "DELETE vhosts/%2F",
                        "GET definitions",
                        "POST definitions/%2F",
                        "GET transactions",
                        "POST transactions/%2F/x/commit",
                        "GET backup")
                .forEach(call -> allowed.put(call, "administrator"));

        for (Map.Entry<String, String> call : allowed.entrySet()) {
            String[] parts = call.getKey().split(" ", 2);
            for (String tag : tags) {
                boolean refused = status(tag, parts[0], "/api/" + parts[1], null) == 401;
                assertThat(tag + " " + call.getKey(), refused, is(!tag.equals(call.getValue())));
            }
        }
    }

    @Test
    void topologyAndPublishingKeepToTheUsersPatterns() throws Exception {
        broker.addUser("ann", "^own", "management");
        String publish = "/api/exchanges/%2F/amq.default/publish";

        assertThat(status("ann", "PUT", queue("own.c"), null), is(201));
        assertThat(status("ann", "PUT", queue("other"), null), is(401));
        assertThat(
                status("ann", "PUT", queue("own.d"), Map.of("arguments", Map.of("x-dead-letter-exchange", ""))),
                is(401));
        assertThat(status("ann", "DELETE", queue("secret"), null), is(401));
        assertThat(status("ann", "GET", queue("secret") + "/why", null), is(401));
        assertThat(status("ann", "PUT", "/api/exchanges/%2F/other", Map.of("type", "fanout")), is(401));
        assertThat(status("ann", "POST", "/api/bindings/%2F/e/amq.topic/q/own.a", null), is(401));
        assertThat(status("ann", "POST", publish, Map.of("routing_key", "own.a", "payload", "")), is(200));
        assertThat(status("ann", "POST", publish, Map.of("routing_key", "secret", "payload", "")), is(401));
    }

    @Test
    void othersConnectionsAreSeenByMonitoringAndClosedByAnAdministrator() throws Exception {
        broker.addUser("ann", ".*", "management");
        broker.addUser("watcher", ".*", "monitoring");
        String path = "/api/connections/"
                + ManagedBroker.encode(
                        broker.get("/api/connections").at("/0/name").asText());

        assertThat(broker.call("ann", "GET", "/api/channels", null).text(), is("[]"));
        assertThat(status("ann", "DELETE", path, null), is(404));
        assertThat(status("watcher", "GET", path, null), is(200));
        assertThat(status("watcher", "DELETE", path, null), is(401));
        assertThat(status("guest", "DELETE", path, null), is(204));
    }
}
