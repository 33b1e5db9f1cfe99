package io.turnout.management;

import static io.turnout.management.ManagedBroker.queue;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import jakarta.jms.JMSContext;
import java.time.Duration;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Why a queue's head is not moving. */
class WhyTest {
    @RegisterExtension
    final ManagedBroker broker = new ManagedBroker();

    private JMSContext jms;

    @BeforeEach
    void connect() {
        jms = broker.jms(JMSContext.CLIENT_ACKNOWLEDGE);
    }

    private void send(String property, String value) {
        jms.createProducer().setProperty(property, value).send(jms.createQueue("q"), "body");
    }

    private String why() throws Exception {
        JsonNode why = broker.get(queue("q") + "/why");
        return why.get("cause").asText() + ": " + why.get("reason").asText();
    }

    @Test
    void aHeadThatIsOnlyOnDiskIsReadAndStaysUntouched() throws Exception {
        send("amount", "500");
        broker.restart();
        assertThat(why(), is("no-consumer: The queue has no consumer."));

        connect();
        jms.createConsumer(jms.createQueue("q"), "amount > 100").receiveNoWait();
        assertThat(
                why(),
                allOf(
                        startsWith("selector: "),
                        endsWith(
                                "wants amount > 100, but amount is the string \"500\", and the selector compares it with a number.")));

        broker.succeed("PUT", queue("q") + "/paused", null);
        assertThat(why(), startsWith("paused: "));
        broker.succeed("DELETE", queue("q") + "/paused", null);
        assertThat(jms.createConsumer(jms.createQueue("q")).receive().getIntProperty("JMSXDeliveryCount"), is(1));
        assertThat(why(), startsWith("empty: No message is ready. Consumers and branches hold 1 message,"));
    }

    @Test
    void aFullConsumerAndThenItsGroupHoldTheHead() throws Exception {
        send("JMSXGroupID", "acme");
        send("JMSXGroupID", "acme");
        Channel channel = broker.rabbit();
        channel.basicQos(1);
        channel.basicConsume("q", false, "busy", new DefaultConsumer(channel));
        assertThat(
                why(),
                allOf(
                        startsWith("no-credit: "),
                        containsString("\"busy\" has no credit, and 1 unacknowledged message.")));

        channel.basicConsume("q", false, "idle", new DefaultConsumer(channel));
        assertThat(why(), is("group: The head is in the group \"acme\", which another consumer has."));
        assertThat(
                broker.get(queue("q") + "/why").get("consumers").findValuesAsText("cause"),
                contains("group", "no-credit"));
    }

    @Test
    void aDelayIsNamedWithItsLength() throws Exception {
        jms.createProducer()
                .setDeliveryDelay(Duration.ofMinutes(210).toMillis())
                .send(jms.createQueue("q"), "later");

        assertThat(
                why(),
                is("delay: Nothing is due yet: 1 message is delayed or backing off, the first for another 3 h."));
    }

    @Test
    void anAmqp10ConsumerWithoutCreditIsListedAndBlamed() throws Exception {
        send("n", "1");
        String url = "amqp://127.0.0.1:" + broker.broker().port() + "?jms.prefetchPolicy.all=0&jms.clientID=qpid";
        try (JMSContext qpid = new JmsConnectionFactory("guest", "guest", url).createContext()) {
            qpid.createConsumer(qpid.createQueue("q"));

            assertThat(why(), startsWith("no-credit: "));
            String name = broker.get("/api/consumers")
                    .at("/0/channel_details/connection_name")
                    .asText();
            JsonNode connection = broker.get("/api/connections/" + ManagedBroker.encode(name));
            assertThat(connection.get("protocol").asText(), is("AMQP 1-0"));
            assertThat(connection.get("client_id").asText(), is("qpid"));
        }
    }
}
