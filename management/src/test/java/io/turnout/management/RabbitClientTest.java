package io.turnout.management;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.http.client.Client;
import com.rabbitmq.http.client.ClientParameters;
import com.rabbitmq.http.client.GetAckMode;
import com.rabbitmq.http.client.GetEncoding;
import com.rabbitmq.http.client.HttpClientException;
import com.rabbitmq.http.client.HttpServerException;
import com.rabbitmq.http.client.domain.BindingInfo;
import com.rabbitmq.http.client.domain.ChannelInfo;
import com.rabbitmq.http.client.domain.ConnectionInfo;
import com.rabbitmq.http.client.domain.ConsumerDetails;
import com.rabbitmq.http.client.domain.Definitions;
import com.rabbitmq.http.client.domain.DeleteQueueParameters;
import com.rabbitmq.http.client.domain.ExchangeInfo;
import com.rabbitmq.http.client.domain.InboundMessage;
import com.rabbitmq.http.client.domain.OutboundMessage;
import com.rabbitmq.http.client.domain.OverviewResponse;
import com.rabbitmq.http.client.domain.Page;
import com.rabbitmq.http.client.domain.PolicyInfo;
import com.rabbitmq.http.client.domain.QueryParameters;
import com.rabbitmq.http.client.domain.QueueInfo;
import com.rabbitmq.http.client.domain.TopicPermissions;
import com.rabbitmq.http.client.domain.UserInfo;
import com.rabbitmq.http.client.domain.UserPermissions;
import com.rabbitmq.http.client.domain.VhostInfo;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

/** RabbitMQ's own client of its management API, unchanged. */
class RabbitClientTest {
    @RegisterExtension
    final ManagedBroker broker = new ManagedBroker();

    private Client client;

    @BeforeEach
    void connect() throws Exception {
        client = as("guest", "guest");
    }

    private Client as(String user, String password) throws Exception {
        return new Client(
                new ClientParameters().url(broker.url("/api/")).username(user).password(password));
    }

    private static int refusal(Executable call) {
        return assertThrows(HttpClientException.class, call).status();
    }

    private void declare(String queue) {
        client.declareQueue("/", queue, new QueueInfo(true, false, false));
    }

    private boolean publish(String exchange, String key) {
        return client.publish("/", exchange, key, new OutboundMessage().payload(key));
    }

    @Test
    void overviewAndHealth() throws Exception {
        declare("q");
        publish("amq.default", "q");

        OverviewResponse overview = client.getOverview();
        assertThat(overview.getObjectTotals().getQueues(), is(1L));
        assertThat(overview.getObjectTotals().getExchanges(), is((long)
                client.getExchanges().size()));
        assertThat(overview.getQueueTotals().getMessagesReady(), is(1L));
        assertThat(overview.getMessageStats().getBasicPublish(), is(1L));
        assertThat(client.getNode(overview.getNode()).isMemoryAlarmActive(), is(false));
        assertThat(client.whoAmI().getTags(), contains("administrator"));
        assertThat(broker.get("/api/aliveness-test/%2F").get("status").asText(), is("ok"));
        client.healthCheckClusterAlarms();
        client.healthCheckLocalAlarms();
        client.healthCheckVirtualHosts();
        client.healthCheckNodeIsQuorumCritical();
        client.healthCheckPortListener(broker.broker().port());
        client.healthCheckProtocolListener("amqp091");
        assertThat(
                assertThrows(HttpServerException.class, () -> client.healthCheckProtocolListener("mqtt"))
                        .status(),
                is(503));
    }

    @Test
    void vhostsUsersAndPermissionsOutliveARestart() throws Exception {
        client.createVhost("a b/c", "For tests", "one", "two");
        client.createUser("ann", "first".toCharArray(), List.of("management"));
        client.updateUser("ann", null, List.of("policymaker", "management"));
        assertThat(
                client.getUsersWithoutPermissions().stream()
                        .map(UserInfo::getName)
                        .toList(),
                contains("ann"));
        client.updatePermissions("a b/c", "ann", new UserPermissions("^r", "^w", "^c"));
        client.updateTopicPermissions("a b/c", "ann", new TopicPermissions("amq.topic", "^r", "^w"));
        client.declareQueue("a b/c", "kept", new QueueInfo(true, false, false));
        client.createVhost("a b/c", "Relabelled");
        broker.restart();

        VhostInfo vhost = client.getVhost("a b/c");
        assertThat(vhost.getDescription(), is("Relabelled"));
        assertThat(vhost.getTags(), contains("one", "two"));
        assertThat(client.getQueues("a b/c"), hasSize(1));
        assertThat(
                as("ann", "first").getVhosts().stream().map(VhostInfo::getName).toList(), contains("a b/c"));
        assertThat(client.getUser("ann").getTags(), contains("policymaker", "management"));
        assertThat(client.getPermissions("a b/c", "ann").getWrite(), is("^w"));
        assertThat(client.getPermissionsIn("a b/c"), hasSize(2));
        assertThat(client.getTopicPermissionsOf("ann").get(0).getRead(), is("^r"));
        assertThat(refusal(() -> client.updatePermissions("/", "ann", new UserPermissions("(", "", ""))), is(400));

        client.clearTopicPermissions("a b/c", "ann");
        client.clearPermissions("a b/c", "ann");
        assertThat(client.getTopicPermissions(), empty());
        assertThat(client.getPermissionsOf("ann"), empty());
        client.deleteUser("ann");
        client.deleteVhost("a b/c");
        assertThat(client.getUser("ann"), nullValue());
        assertThat(client.getVhost("a b/c"), nullValue());
    }

    @Test
    void exchangesQueuesAndBindings() {
        client.declareExchange("/", "x", new ExchangeInfo("topic", true, false));
        declare("q");
        client.bindExchange("/", "x", "amq.fanout", "");
        client.bindQueue("/", "q", "x", "a.#");
        client.bindQueue("/", "q", "x", "b", Map.of("n", 1));

        assertThat(client.getExchange("/", "x").getType(), is("topic"));
        assertThat(
                client.getQueueBindings("/", "q").stream()
                        .map(BindingInfo::getSource)
                        .toList(),
                contains("", "x", "x"));
        assertThat(client.getExchangeBindingsByDestination("/", "x").get(0).getPropertiesKey(), is("~"));
        assertThat(client.getBindings("/"), hasSize(4));
        assertThat(publish("amq.fanout", "a.1"), is(true));
        assertThat(refusal(() -> client.declareExchange("/", "x", new ExchangeInfo("direct", true, false))), is(400));
        assertThat(refusal(() -> client.declareQueue("/", "q", new QueueInfo(true, false, true))), is(400));
        assertThat(refusal(() -> client.deleteQueue("/", "q", new DeleteQueueParameters(true, false))), is(400));

        client.unbindQueue("/", "q", "x", "a.#");
        assertThat(publish("x", "a.1"), is(false));
        client.unbindQueue(
                "/",
                "q",
                "x",
                client.getQueueBindingsBetween("/", "x", "q").get(0).getPropertiesKey());
        assertThat(client.getBindingsBySource("/", "x"), empty());
        client.deleteExchange("/", "x");
        client.deleteQueue("/", "q");
        assertThat(client.getExchange("/", "x"), nullValue());
        assertThat(client.getQueue("/", "q"), nullValue());
    }

    @Test
    void publishGetPurgeAndPaging() {
        List.of("a", "b", "c").forEach(this::declare);
        Map<String, Object> properties = Map.of("delivery_mode", 2, "headers", Map.of("n", 7));
        client.publish(
                "/",
                "amq.default",
                "b",
                new OutboundMessage().payload("/wA=").base64Encoded().properties(properties));
        publish("amq.default", "b");

        InboundMessage first = client.get("/", "b", 1, GetAckMode.ACK_REQUEUE_FALSE, GetEncoding.AUTO)
                .get(0);
        assertThat(first.getPayload(), is("/wA="));
        assertThat(first.getProperties(), is(properties));
        assertThat(first.getMessageCount(), is(1));
        Page<QueueInfo> page =
                client.getQueues(new QueryParameters().pagination().pageSize(2).query());
        assertThat(page.getPageCount(), is(2));
        assertThat(
                page.getItemsAsList().stream().map(QueueInfo::getMessagesReady).toList(), contains(0L, 1L));
        client.purgeQueue("/", "b");
        assertThat(client.getQueue("/", "b").getTotalMessages(), is(0L));
    }

    @Test
    void policiesAndDefinitions() throws Exception {
        declare("short");
        client.declarePolicy("/", "one", new PolicyInfo("^short", 1, "queues", Map.of("max-length", 1)));
        publish("amq.default", "short");
        publish("amq.default", "short");

        assertThat(client.getQueue("/", "short").getPolicy(), is("one"));
        assertThat(client.getQueue("/", "short").getMessagesReady(), is(1L));
        assertThat(
                refusal(() -> client.declarePolicy("/", "bad", new PolicyInfo("", 1, "all", Map.of("max-lenght", 1)))),
                is(400));
        Definitions definitions = client.getDefinitions();
        assertThat(definitions.getUsers().get(0).getName(), is("guest"));
        assertThat(definitions.getQueues().get(0).getName(), is("short"));

        client.createVhost("copy");
        broker.succeed(
                "POST",
                "/api/definitions/copy",
                broker.get("/api/definitions/%2F").toString());
        assertThat(client.getQueue("copy", "short").getPolicy(), is("one"));
        client.deletePolicy("/", "one");
        assertThat(client.getPolicies().stream().map(PolicyInfo::getVhost).toList(), contains("copy"));
    }

    @Test
    void connectionsChannelsAndConsumers() throws Exception {
        declare("q");
        publish("amq.default", "q");
        Channel channel = broker.rabbit();
        channel.confirmSelect();
        channel.basicQos(5);
        channel.basicConsume("q", false, "worker", new DefaultConsumer(channel));

        ConnectionInfo connection = client.getConnections().get(0);
        assertThat(connection.getPort(), is(broker.broker().port()));
        assertThat(connection.getClientProperties().getProduct(), is("RabbitMQ"));
        assertThat(client.getConnectionsOfUser("guest"), hasSize(1));
        ChannelInfo info = client.getChannel(
                client.getChannels(connection.getName()).get(0).getName());
        assertThat(
                List.of(info.getPrefetchCount(), info.getMessagesUnacknowledged(), info.getConsumerCount()),
                contains(5, 1, 1));
        assertThat(info.usesPublisherConfirms(), is(true));
        ConsumerDetails consumer = client.getConsumers("/").get(0);
        assertThat(consumer.getConsumerTag(), is("worker"));
        assertThat(consumer.getChannelDetails().getPeerPort(), is(connection.getPeerPort()));
        assertThat(client.getQueue("/", "q").getConsumerDetails(), hasSize(1));

        client.closeConnection(connection.getName(), "maintenance");
        await().until(() -> String.valueOf(channel.getCloseReason()), containsString("maintenance"));
        assertThat(client.getQueue("/", "q").getMessagesReady(), is(1L));
    }
}
