package io.turnout.broker;

import static io.turnout.broker.Traffic.consume;
import static io.turnout.broker.Traffic.drain;
import static io.turnout.broker.Traffic.numberOf;
import static io.turnout.broker.Traffic.numbers;
import static io.turnout.broker.Traffic.persistent;
import static io.turnout.broker.Traffic.publish;
import static io.turnout.broker.Traffic.refusalOf;
import static io.turnout.broker.Traffic.take;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import io.turnout.internal.amqp.WireText;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestartTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    private Channel channel;

    @BeforeEach
    void declare() throws Exception {
        channel = broker.channel();
        channel.queueDeclare("q", true, false, false, null);
    }

    @Test
    void durableExchangesAndBindingsComeBackAndRemovedOnesDoNot() throws Exception {
        channel.exchangeDeclare("x", "topic", true);
        channel.exchangeBind("x", "amq.fanout", "");
        channel.queueBind("q", "x", "kept.*", Map.of(Traffic.SELECTOR, "n > 0"));
        channel.queueBind("q", "x", "removed");
        channel.queueUnbind("q", "x", "removed");
        channel = broker.restart();
        publish(channel, "amq.fanout", "kept.a", 0);
        publish(channel, "amq.fanout", "kept.a", 1);
        publish(channel, "amq.fanout", "removed", 2);
        assertThat(drain(channel, "q"), contains(1));
    }

    @Test
    void argumentsNestedAsDeeplyAsTheWireAllowsComeBack() throws Exception {
        Map<String, Object> arguments = Map.of("level", 64);
        for (int level = 63; level > 0; level--) {
            arguments = Map.of("inner", arguments);
        }
        channel.queueBind("q", "amq.fanout", "", arguments);
        channel = broker.restart();
        publish(channel, "amq.fanout", "", 1);
        assertThat(drain(channel, "q"), contains(1));
    }

    @Test
    void aQueueMadeByASendToAKeyThatIsNotUtf8ComesBack() throws Exception {
        String name = WireText.decode(new byte[] {'q', (byte) 0xFF});
        broker.onCore((core, accounts) -> core.realm("/").host().queues().createAutomatically(name));
        broker.restart();
        String found = broker.ask(
                (core, accounts) -> core.realm("/").host().queues().get(name).name());
        assertThat(found, is(name));
    }

    @Test
    void stoppingTheBrokerDoesNotDeleteADurableAutoDeleteQueue() throws Exception {
        channel.queueDeclare("auto", true, false, true, null);
        channel.basicConsume("auto", false, (tag, delivery) -> {}, tag -> {});
        channel.confirmSelect();
        publish(channel, "", "auto", 1);
        channel.waitForConfirmsOrDie();
        assertThat(drain(broker.restart(), "auto"), contains(1));
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, true"})
    void aTransientOrExclusiveQueueDoesNotComeBack(boolean durable, boolean exclusive) throws Exception {
        channel.queueDeclare("gone", durable, exclusive, false, null);
        channel.queueBind("gone", "amq.direct", "");
        channel = broker.restart();
        assertThat(refusalOf(channel, () -> channel.queueDeclarePassive("gone")), is(404));
    }

    @Test
    void unsettledPersistentMessagesComeBackInOrderAndFlaggedIfTheyWereOut() throws Exception {
        publish(channel, "q", numbers(0, 1000));
        publish(channel, "", "q", -1, persistent(false), Integer.BYTES);
        channel.basicGet("q", false);
        channel.basicGet("q", true);
        channel.basicAck(channel.basicGet("q", false).getEnvelope().getDeliveryTag(), false);
        channel.messageCount("q");
        channel = broker.restart();
        GetResponse wasOut = channel.basicGet("q", true);
        assertThat(numberOf(wasOut.getBody()), is(0));
        assertThat(wasOut.getEnvelope().isRedeliver(), is(true));
        assertThat(channel.basicGet("q", true).getEnvelope().isRedeliver(), is(false));
        publish(channel, "", "q", 1000);
        assertThat(take(consume(channel, "q", true, null), 997), is(numbers(4, 1001)));
        assertThat(drain(broker.restart(), "q"), is(empty()));
    }

    @Test
    void purgedAndDeletedMessagesStayGoneWhileAnotherQueueKeepsItsCopy() throws Exception {
        for (String queue : List.of("q", "purged", "deleted")) {
            channel.queueDeclare(queue, true, false, false, null);
            channel.queueBind(queue, "amq.fanout", "");
        }
        publish(channel, "amq.fanout", "", 1);
        channel.queuePurge("purged");
        channel.queueDelete("deleted");
        channel.queueDeclare("deleted", true, false, false, null);
        channel = broker.restart();
        assertThat(drain(channel, "purged"), is(empty()));
        assertThat(drain(channel, "deleted"), is(empty()));
        assertThat(drain(channel, "q"), contains(1));
    }

    @Test
    void onlyACommittedTransactionComesBack() throws Exception {
        channel.txSelect();
        publish(channel, "q", numbers(0, 2));
        channel.txCommit();
        publish(channel, "", "q", 2);
        channel.messageCount("q");
        assertThat(drain(broker.restart(), "q"), contains(0, 1));
    }
}
