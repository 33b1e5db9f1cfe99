package io.turnout.broker;

import static io.turnout.broker.Traffic.consume;
import static io.turnout.broker.Traffic.drain;
import static io.turnout.broker.Traffic.numbers;
import static io.turnout.broker.Traffic.publish;
import static io.turnout.broker.Traffic.refusalOf;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import com.rabbitmq.client.Channel;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologyTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    private Channel channel;

    @BeforeEach
    void connect() throws Exception {
        channel = broker.channel();
    }

    @ParameterizedTest
    @CsvSource({
        "direct, a.b, 1",
        "direct, a.*, 0",
        "fanout, other, 3",
        "topic, a.*, 2",
        "topic, a.#, 3",
        "topic, *.b, 1"
    })
    void anExchangeRoutesByItsType(String type, String bindingKey, int reached) throws Exception {
        channel.exchangeDeclare("x", type);
        String queue = bound("x", bindingKey, null);
        publish(channel, "x", "a.b", 0);
        publish(channel, "x", "a.c", 1);
        publish(channel, "x", "a.c.d", 2);
        assertThat(drain(channel, queue), is(numbers(0, reached)));
    }

    @Test
    void aHeadersExchangeMatchesAllOrAny() throws Exception {
        String all = bound("amq.headers", "", Map.of("x-match", "all", "n", 1, "colour", "red"));
        String any = bound("amq.headers", "", Map.of("x-match", "any", "n", 1, "colour", "red"));
        publish(channel, "amq.headers", "", 0);
        publish(channel, "amq.headers", "", 1);
        assertThat(drain(channel, all), is(empty()));
        assertThat(drain(channel, any), contains(1));
    }

    @Test
    void aCycleOfExchangesDeliversOnceUntilItIsUnbound() throws Exception {
        channel.exchangeDeclare("a", "fanout");
        channel.exchangeDeclare("b", "fanout");
        channel.exchangeBind("b", "a", "");
        channel.exchangeBind("a", "b", "");
        String queue = bound("b", "", null);
        publish(channel, "a", "", 0);
        channel.exchangeUnbind("b", "a", "");
        publish(channel, "a", "", 1);
        assertThat(drain(channel, queue), contains(0));
    }

    @Test
    void aBindingWithASelectorPassesOnlyWhatMatches() throws Exception {
        String queue = bound("amq.fanout", "", Map.of(Traffic.SELECTOR, "n > 1"));
        for (int number : numbers(0, 4)) {
            publish(channel, "amq.fanout", "", number);
        }
        assertThat(drain(channel, queue), contains(2, 3));
    }

    @Test
    void aBadSelectorClosesOnlyTheChannel() throws Exception {
        Map<String, Object> bad = Map.of(Traffic.SELECTOR, "n >");
        String queue = channel.queueDeclare().getQueue();
        Channel second = channel.getConnection().createChannel();
        assertThat(refusalOf(channel, () -> channel.queueBind(queue, "amq.fanout", "", bad)), is(406));
        assertThat(refusalOf(second, () -> consume(second, queue, true, bad)), is(406));
        assertThat(second.getCloseReason().getMessage(), containsString("column"));
    }

    @Test
    void anExclusiveQueueIsLockedAndEndsWithItsConnection() throws Exception {
        channel.queueDeclare("mine", false, true, false, null);
        Channel stranger = broker.channel();
        assertThat(refusalOf(stranger, () -> stranger.basicGet("mine", true)), is(405));
        channel.getConnection().close();
        Channel later = broker.channel();
        assertThat(refusalOf(later, () -> later.queueDeclarePassive("mine")), is(404));
    }

    @Test
    void anAutoDeleteQueueEndsWithItsLastConsumerAndTakesAnAutoDeleteExchangeAlong() throws Exception {
        channel.exchangeDeclare("x", "fanout", false, true, null);
        channel.queueDeclare("q", false, false, true, null);
        channel.queueBind("q", "x", "");
        Channel first = broker.channel();
        Channel second = broker.channel();
        consume(first, "q", true, null);
        consume(second, "q", true, null);
        first.close();
        assertThat(channel.consumerCount("q"), is(1L));
        second.close();
        assertThat(refusalOf(channel, () -> channel.exchangeDeclarePassive("x")), is(404));
    }

    @Test
    void aQueueCannotBeDeclaredAgainDifferently() throws Exception {
        channel.queueDeclare("q", true, false, false, null);
        assertThat(refusalOf(channel, () -> channel.queueDeclare("q", false, false, false, null)), is(406));
    }

    @Test
    void deletingAQueueCancelsItsConsumers() throws Exception {
        String queue = channel.queueDeclare().getQueue();
        CompletableFuture<String> cancelled = new CompletableFuture<>();
        String tag = channel.basicConsume(
                queue, (consumer, delivery) -> {}, (String consumer) -> cancelled.complete(consumer));
        channel.queueDelete(queue);
        assertThat(cancelled.get(TestBroker.PATIENCE_MILLIS, TimeUnit.MILLISECONDS), is(tag));
    }

    private String bound(String exchange, String key, Map<String, Object> arguments) throws IOException {
        String queue = channel.queueDeclare().getQueue();
        channel.queueBind(queue, exchange, key, arguments);
        return queue;
    }
}
