package io.turnout.broker;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.turnout.broker.internal.core.access.UserLimits;
import io.turnout.broker.internal.core.access.VhostLimits;
import io.turnout.broker.internal.security.Grant;
import io.turnout.broker.internal.security.TopicGrant;
import io.turnout.broker.internal.security.User;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingConsumer;

class PermissionTest {
    private static final byte[] BODY = {1};
    private static final List<Operation> OPERATIONS = List.of(
            new Operation("exchange.declare", "configure:x", false, c -> c.exchangeDeclare("x", "topic")),
            new Operation("exchange.delete", "configure:x", false, c -> c.exchangeDelete("x")),
            new Operation(
                    "alternate exchange",
                    "configure:alt read:alt write:x",
                    false,
                    c -> c.exchangeDeclare("alt", "topic", false, false, Map.of("alternate-exchange", "x"))),
            new Operation("exchange.bind", "write:y read:x", true, c -> c.exchangeBind("y", "x", "k")),
            new Operation("exchange.unbind", "write:y read:x", false, c -> c.exchangeUnbind("y", "x", "k")),
            new Operation("queue.declare", "configure:q", false, c -> c.queueDeclare("q", true, false, false, null)),
            new Operation(
                    "dead-letter exchange",
                    "configure:dl read:dl write:x",
                    false,
                    c -> c.queueDeclare("dl", true, false, false, Map.of("x-dead-letter-exchange", "x"))),
            new Operation("queue.delete", "configure:q", false, c -> c.queueDelete("q")),
            new Operation("queue.bind", "write:q read:x", true, c -> c.queueBind("q", "x", "k")),
            new Operation("queue.unbind", "write:q read:x", false, c -> c.queueUnbind("q", "x", "k")),
            new Operation("queue.purge", "read:q", true, c -> c.queuePurge("q")),
            new Operation("basic.get", "read:q", true, c -> c.basicGet("q", true)),
            new Operation("basic.consume", "read:q", true, c -> c.basicConsume("q", (tag, m) -> {}, tag -> {})),
            new Operation("basic.publish", "write:x", true, c -> publish(c, "x", "k")),
            new Operation("default exchange", "write:amq.default", false, c -> publish(c, "", "q")));

    @RegisterExtension
    final TestBroker broker = new TestBroker();

    private final Tenant ann = new Tenant(broker);
    private Channel guest;

    private record Operation(String name, String needs, boolean needsTarget, ThrowingConsumer<Channel> action) {}

    @BeforeEach
    void addAnn() throws Exception {
        ann.add();
        guest = broker.channel();
        declare();
    }

    @TestFactory
    Stream<DynamicTest> anOperationNeedsEachOfItsPermissionsAndNoOther() {
        return OPERATIONS.stream()
                .map(operation -> dynamicTest(operation.name(), () -> {
                    declare();
                    List<String> needs = List.of(operation.needs().split(" "));
                    for (String missing : needs) {
                        grant(needs.stream()
                                .filter(need -> !need.equals(missing))
                                .toList());
                        assertThat(
                                Tenant.refusalOf(() -> perform(operation, "/")),
                                containsString("ACCESS_REFUSED - " + missing.split(":", -1)[0] + " access to"));
                    }
                    grant(needs);
                    perform(operation, "/");
                }));
    }

    @TestFactory
    Stream<DynamicTest> anOperationReachesNothingInAnotherVhost() throws Exception {
        guest.queueBind("q", "x", "k");
        publish(guest, "x", "k");
        List<?> bindings = bindings();
        return OPERATIONS.stream()
                .map(operation -> dynamicTest(operation.name(), () -> {
                    broker.onCore((core, accounts) -> core.deleteVirtualHost("other"));
                    ann.grantAll("other");
                    if (operation.needsTarget()) {
                        assertThat(Tenant.refusalOf(() -> perform(operation, "other")), containsString("NOT_FOUND"));
                    } else {
                        perform(operation, "other");
                    }
                    assertThat(guest.messageCount("q"), is(1L));
                    assertThat(bindings(), is(bindings));
                }));
    }

    @Test
    void aVhostIsClosedToAUserWithoutAPermissionForIt() throws Exception {
        ann.grantAll("other");
        assertThat(
                Tenant.refusalOf(() -> ann.connect("/")), containsString("access to vhost '/' refused for user 'ann'"));
    }

    @Test
    void aTopicPermissionNarrowsPublishingAndBinding() throws Exception {
        ann.grantAll("/");
        broker.onCore(
                (core, accounts) -> accounts.putTopicGrant(new TopicGrant("ann", "/", "x", "^{username}\\.", "^news")));
        Connection connection = ann.connect("/");
        publish(connection.createChannel(), "x", "ann.1");
        connection.createChannel().queueBind("q", "x", "news.#");
        assertThat(
                Tenant.refusalOf(() -> publish(connection.createChannel(), "x", "bob.1")),
                containsString("write access to topic 'bob.1'"));
        assertThat(
                Tenant.refusalOf(() -> connection.createChannel().queueBind("q", "x", "#")),
                containsString("read access to topic '#'"));
    }

    @Test
    void theKeyOfATemporaryTopicIsNoWayPastATopicPermission() throws Exception {
        ann.grantAll("/");
        broker.onCore((core, accounts) -> {
            accounts.putTopicGrant(new TopicGrant("ann", "/", "x", "^ann", "^ann"));
            accounts.putTopicGrant(new TopicGrant("ann", "/", "amq.topic", "^ann", "^ann"));
        });
        Connection connection = ann.connect("/");
        assertThat(
                Tenant.refusalOf(() -> publish(connection.createChannel(), "x", "amq.tmp-topic.1")),
                containsString("write access to topic"));
        for (String key : List.of("amq.tmp-topic.#", "amq.tmp-topic.*", "amq.tmp-topic.1")) {
            assertThat(
                    Tenant.refusalOf(() -> connection.createChannel().queueBind("q", "amq.topic", key)),
                    containsString("read access to topic"));
        }
    }

    @Test
    void aUserWhoMayWriteNothingReachesOnlyTheTemporaryTopicThatItNames() throws Exception {
        ann.grant("/", "", "", "");
        String replies = guest.queueDeclare().getQueue();
        guest.queueBind(replies, "amq.topic", "amq.tmp-topic.1");
        guest.queueBind("q", "amq.topic", "#");
        publish(ann.connect("/").createChannel(), "amq.topic", "amq.tmp-topic.1");
        assertThat(guest.messageCount(replies), is(1L));
        assertThat(guest.messageCount("q"), is(0L));
    }

    @Test
    void onlyAnImpersonatorMayNameAnotherSender() throws Throwable {
        ann.grantAll("/");
        Executable forge = () -> {
            Channel channel = ann.connect("/").createChannel();
            channel.basicPublish(
                    "", "q", new AMQP.BasicProperties.Builder().userId("bob").build(), BODY);
            channel.basicQos(1);
        };
        assertThat(Tenant.refusalOf(forge), containsString("user_id property set to 'bob'"));
        ann.add(User.IMPERSONATOR);
        forge.execute();
        assertThat(guest.basicGet("q", true).getProps().getUserId(), is("bob"));
    }

    @Test
    void narrowingAPermissionCancelsOnlyTheConsumersThatItNoLongerCovers() throws Exception {
        ann.grantAll("/");
        Channel channel = ann.connect("/").createChannel();
        channel.queueDeclare("kept", true, false, false, null);
        CompletableFuture<String> cancelled = new CompletableFuture<>();
        channel.basicConsume("kept", (tag, message) -> {}, cancelled::complete);
        String doomed = channel.basicConsume("q", (tag, message) -> {}, cancelled::complete);
        ann.grant("/", "", "", "^kept$");
        assertThat(cancelled.get(TestBroker.PATIENCE_MILLIS, TimeUnit.MILLISECONDS), is(doomed));
        assertThat(guest.consumerCount("q"), is(0L));
        assertThat(guest.consumerCount("kept"), is(1L));
    }

    @Test
    void deletingAPermissionOrAUserClosesItsConnections() throws Exception {
        ann.grantAll("/");
        ann.grantAll("other");
        Connection first = ann.connect("/");
        Connection second = ann.connect("other");
        broker.onCore((core, accounts) -> accounts.deleteGrant("ann", "/"));
        await().until(() -> !first.isOpen());
        second.createChannel();
        broker.onCore((core, accounts) -> accounts.deleteUser("ann"));
        await().until(() -> !second.isOpen());
        assertThat(broker.ask((core, accounts) -> accounts.grants()), contains(Grant.full("guest", "/")));
        assertThat(guest.isOpen(), is(true));
    }

    @Test
    void usersPermissionsAndLimitsSurviveARestart() throws Exception {
        ann.add("monitoring", "management");
        ann.grantAll("other");
        ann.grant("other", "a", "b", "c");
        broker.onCore((core, accounts) -> {
            accounts.putUser(new User("certified", null, Set.of()));
            accounts.putUser(new User("gone", null, Set.of()));
            accounts.putGrant(Grant.full("gone", "/"));
            accounts.deleteUser("gone");
            accounts.putTopicGrant(new TopicGrant("ann", "other", "x", "w", "r"));
            accounts.putVhostLimits(new VhostLimits("other", 3, 4));
            accounts.putUserLimits(new UserLimits("ann", 5, -1));
        });
        List<?> before = accounts();
        broker.restart();
        assertThat(accounts(), is(before));
        assertThat(ann.connect("other").isOpen(), is(true));
    }

    @Test
    void aDeletedVhostLeavesNothingBehindEvenAfterARestart() throws Exception {
        ann.grantAll("other");
        Channel channel = ann.connect("other").createChannel();
        channel.exchangeDeclare("x", "topic", true);
        channel.queueDeclare("q", true, false, false, null);
        channel.queueBind("q", "x", "k");
        channel.exchangeBind("amq.fanout", "amq.direct", "k");
        channel.basicPublish(
                "x", "k", new AMQP.BasicProperties.Builder().deliveryMode(2).build(), BODY);
        channel.basicGet("q", false);
        broker.onCore((core, accounts) -> {
            accounts.putVhostLimits(new VhostLimits("other", 0, 0));
            core.deleteVirtualHost("other");
        });
        await().until(() -> !channel.isOpen());
        broker.restart();
        assertThat(broker.ask((core, accounts) -> core.virtualHosts()), contains("/"));
        assertThat(broker.ask((core, accounts) -> accounts.grants()), contains(Grant.full("guest", "/")));
        ann.grantAll("other");
        assertThat(
                Tenant.refusalOf(() -> ann.connect("other").createChannel().queueDeclarePassive("q")),
                containsString("NOT_FOUND"));
    }

    private List<?> accounts() throws IOException {
        return broker.ask((core, accounts) -> List.of(
                accounts.users(),
                accounts.grants(),
                accounts.topicGrants(),
                accounts.vhostLimits("other"),
                accounts.userLimits("ann")));
    }

    private List<?> bindings() throws IOException {
        return broker.ask((core, accounts) ->
                List.copyOf(core.realm("/").host().exchanges().get("x").bindings()));
    }

    private void declare() throws IOException {
        guest.exchangeDeclare("x", "topic");
        guest.exchangeDeclare("y", "topic");
        guest.queueDeclare("q", true, false, false, null);
    }

    private void grant(List<String> rights) throws IOException {
        ann.grant("/", pattern(rights, "configure:"), pattern(rights, "write:"), pattern(rights, "read:"));
    }

    private static String pattern(List<String> rights, String kind) {
        return rights.stream()
                .filter(right -> right.startsWith(kind))
                .map(right -> "^" + right.substring(kind.length()) + "$")
                .findFirst()
                .orElse("");
    }

    private void perform(Operation operation, String vhost) throws Throwable {
        try (Connection connection = ann.connect(vhost)) {
            operation.action().accept(connection.createChannel());
        }
    }

    /** The reply to a later command shows that the publish was taken. */
    private static void publish(Channel channel, String exchange, String key) throws IOException {
        channel.basicPublish(exchange, key, null, BODY);
        channel.basicQos(1);
    }
}
