package io.turnout.broker;

import static io.turnout.broker.Traffic.drain;
import static io.turnout.broker.Traffic.numbers;
import static io.turnout.broker.Traffic.publish;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import io.turnout.broker.internal.core.access.Rights;
import io.turnout.broker.internal.core.policy.ApplyTo;
import io.turnout.broker.internal.core.policy.Policy;
import io.turnout.broker.internal.core.queue.QueueSettings;
import io.turnout.broker.internal.core.queue.Redelivery;
import io.turnout.broker.internal.core.topology.Owner;
import io.turnout.broker.internal.core.topology.Subscription;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.internal.selector.Selector;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PolicyTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @Test
    void aPolicyTrimsALiveQueueAndItsRemovalRestoresTheArguments() throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("orders", true, false, false, Map.of("x-max-length", 4));
        channel.queueDeclare("dead", true, false, false, null);
        publish(channel, "orders", numbers(0, 4));
        assertThat(channel.messageCount("orders"), is(4L));

        put("cap", "rder", 0, Map.of("max-length", 1, "dead-letter-exchange", "", "dead-letter-routing-key", "dead"));
        await().until(() -> channel.messageCount("dead"), is(3L));
        channel.queueDeclare("orders", true, false, false, Map.of("x-max-length", 4));

        onHost(host -> host.policies().remove("cap"));
        Channel later = broker.restart();
        publish(later, "orders", numbers(4, 8));
        assertThat(drain(later, "orders"), is(numbers(4, 8)));
        assertThat(drain(later, "dead"), is(numbers(0, 3)));
    }

    @Test
    void aPolicyMakesALiveQueueKeepLastValuesAndSetsItsWaits() throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("q", true, false, false, Map.of("x-redelivery-delay", 500));
        for (int n : numbers(0, 3)) {
            channel.basicPublish(
                    "",
                    "q",
                    new AMQP.BasicProperties.Builder().headers(Map.of("k", "v")).build(),
                    new byte[] {0, 0, 0, (byte) n});
        }
        put(
                "p",
                "",
                0,
                Map.of(
                        "last-value-key",
                        "k",
                        "redelivery-delay",
                        100,
                        "redelivery-multiplier",
                        1.5,
                        "max-redelivery-delay",
                        900));

        assertThat(drain(channel, "q"), is(numbers(2, 3)));
        Redelivery redelivery = settingsOf("q").redelivery();
        assertThat(
                List.of(redelivery.delayMillis(), redelivery.multiplier(), redelivery.maxDelayMillis()),
                contains(500L, 1.5, 900L));
    }

    @Test
    void aPolicySetsTheConsumerTimeout() throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("q", true, false, false, null);
        put("p", "", 0, Map.of("consumer-timeout", 40));
        publish(channel, "q", numbers(0, 1));
        channel.basicGet("q", false);
        await().until(() -> !channel.isOpen());
        assertThat(channel.getCloseReason().getMessage(), containsString("Timeout value used: 40 ms"));
    }

    @Test
    void theStricterLimitHoldsAndOtherwiseTheArgument() throws Exception {
        Map<String, Object> arguments = Map.of(
                "x-message-ttl", 10, "x-max-length", 10, "x-delivery-limit", -1, "x-dead-letter-exchange", "own");
        broker.channel().queueDeclare("q", true, false, false, arguments);
        put("p", "", 0, Map.of("message-ttl", 20, "max-length", 5, "delivery-limit", 3, "dead-letter-exchange", "x"));

        QueueSettings settings = settingsOf("q");
        assertThat(settings.messageTtlMillis(), is(10L));
        assertThat(settings.maxLength(), is(5L));
        assertThat(settings.redelivery().limit(), is(3L));
        assertThat(settings.deadLetterExchange(), is("own"));
    }

    @Test
    void onlyTheHighestPriorityAppliesWhateverWasLoggedFirst() throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("before", true, false, false, null);
        put("low", "", 1, Map.of("max-length", 1));
        channel.queueDeclare("between", true, false, false, null);
        put("high", "", 2, Map.of("max-length-bytes", 1000, "dead-letter-routing-key", "no-exchange"));
        channel.queueDeclare("after", true, false, false, null);
        publish(channel, "between", numbers(0, 3));
        assertThat(channel.messageCount("between"), is(3L));

        assertThat(drain(broker.restart(), "between"), is(numbers(0, 3)));
        for (String queue : List.of("before", "between", "after")) {
            assertThat(settingsOf(queue).maxLength(), is(QueueSettings.UNSET));
            assertThat(settingsOf(queue).maxLengthBytes(), is(1000L));
        }
    }

    @Test
    void aForgottenSubscriptionExpires() throws Exception {
        subscribe(null);
        assertThat(settingsOf("amq.durable.shop/audit").expiresMillis(), is(QueueSettings.UNSET));
        put("forget", "^amq\\.durable\\.", 0, Map.of("expires", 1));
        await().until(() -> onHost(host -> host.queues().find("amq.durable.shop/audit")), nullValue());
    }

    @Test
    void anAlternateExchangeGetsTheUnroutableButNotWhatASelectorTurnsDown() throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("lost", true, false, false, null);
        channel.queueBind("lost", "amq.fanout", "");
        subscribe(Selector.compile("n = 99"));
        put("catch", "", 0, Map.of("alternate-exchange", "amq.fanout"));

        publish(channel, "amq.direct", "nowhere", 1);
        publish(channel, "amq.topic", "orders", 2);
        assertThat(drain(channel, "lost"), is(List.of(1)));
    }

    @Test
    void aDeletedVhostTakesItsPoliciesAlong() throws Exception {
        List<Policy> policies = List.of(new Policy("p", "", ApplyTo.ALL, 0, Map.of("max-length", 1)));
        broker.onCore((core, accounts) -> {
            core.addVirtualHost("gone");
            core.realm("gone").host().policies().put(policies);
            core.deleteVirtualHost("gone");
        });
        broker.restart();
        assertThat(broker.ask((core, accounts) -> core.virtualHosts()), is(List.of("/")));
    }

    @Test
    void aBadValueIsRefusedByName() {
        Exception refusal = assertThrows(IllegalArgumentException.class, () -> put("p", "", 0, Map.of("expires", 0)));
        assertThat(refusal.getMessage(), containsString("'expires' must be a whole number from 1"));
    }

    private void subscribe(Selector selector) throws IOException {
        Subscription terms =
                new Subscription("shop", "audit", true, false, "amq.topic", "orders", selector, false, "guest");
        broker.onCore((core, accounts) -> core.realm("/")
                .host()
                .subscriptions()
                .open(terms, List.of(), new Owner(), new Rights(accounts, "guest", "/")));
    }

    private void put(String name, String pattern, int priority, Map<String, Object> definition) throws IOException {
        List<Policy> policies = List.of(new Policy(name, pattern, ApplyTo.ALL, priority, definition));
        broker.onCore((core, accounts) -> core.realm("/").host().policies().put(policies));
    }

    private QueueSettings settingsOf(String queue) throws IOException {
        return onHost(host -> host.queues().get(queue).queue().settings());
    }

    private <T> T onHost(Function<VirtualHost, T> work) throws IOException {
        return broker.ask((core, accounts) -> work.apply(core.realm("/").host()));
    }
}
