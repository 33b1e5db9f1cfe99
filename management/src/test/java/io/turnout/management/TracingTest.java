package io.turnout.management;

import static io.turnout.management.ManagedBroker.queue;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import jakarta.jms.JMSContext;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TracingTest {
    @RegisterExtension
    final ManagedBroker broker = new ManagedBroker();

    private Channel channel;

    @BeforeEach
    void listen() throws Exception {
        channel = broker.rabbit();
        channel.queueDeclare("trace", false, true, false, null);
        channel.queueBind("trace", "amq.rabbitmq.trace", "#");
        broker.succeed("PUT", "/api/vhosts/%2F", Map.of("tracing", true));
    }

    @Test
    void aPublishAndADeliveryAreCopiedUntilItIsSwitchedOff() throws Exception {
        JMSContext jms = broker.jms(JMSContext.AUTO_ACKNOWLEDGE);
        jms.createProducer().setProperty("n", 7).send(jms.createQueue("q"), "tea");
        jms.createConsumer(jms.createQueue("q")).receive();

        GetResponse published = channel.basicGet("trace", true);
        Map<String, Object> headers = published.getProps().getHeaders();
        assertThat(published.getEnvelope().getRoutingKey(), is("publish."));
        assertThat(new String(published.getBody(), UTF_8), is("tea"));
        assertThat(headers.get("routed_queues").toString(), is("[q]"));
        assertThat(headers.get("properties").toString(), containsString("n=7"));
        assertThat(channel.basicGet("trace", true).getEnvelope().getRoutingKey(), is("deliver.q"));
        assertThat(channel.basicGet("trace", true), nullValue());

        broker.succeed("PUT", "/api/vhosts/%2F", Map.of("tracing", false));
        jms.createProducer().send(jms.createQueue("q"), "unseen");
        assertThat(channel.basicGet("trace", true), nullValue());
    }

    @Test
    void theLongestNameAndDeepHeadersAreStillTraced() throws Exception {
        String name = "é".repeat(127);
        Map<String, Object> headers = Map.of();
        for (int depth = 1; depth < 31; depth++) {
            headers = Map.of("in", headers);
        }
        broker.succeed("PUT", queue(name), null);
        broker.succeed(
                "POST",
                "/api/exchanges/%2F/amq.default/publish",
                Map.of("routing_key", name, "payload", "", "properties", Map.of("headers", headers)));
        channel.basicGet(name, true);

        assertThat(channel.basicGet("trace", true).getProps().getHeaders().get("properties"), is(Map.of()));
        assertThat(channel.basicGet("trace", true).getEnvelope().getRoutingKey(), is("deliver." + "é".repeat(123)));
    }
}
