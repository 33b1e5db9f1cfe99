package io.turnout.jms;

import static io.turnout.jms.Texts.next;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StockClientTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private static BasicProperties json(String region) {
        return new BasicProperties.Builder()
                .contentType("application/json")
                .headers(Map.of("region", region))
                .build();
    }

    @Test
    void publishedJsonReachesASelectingSubscriberAsText() throws Exception {
        Topic topic = broker.newTopic();
        MessageConsumer europe = broker.session(Session.AUTO_ACKNOWLEDGE).createConsumer(topic, "region = 'eu'");
        Channel rabbit = broker.rabbit();

        rabbit.basicPublish("amq.topic", topic.getTopicName(), json("us"), "{\"n\":1}".getBytes(UTF_8));
        rabbit.basicPublish("amq.topic", topic.getTopicName(), json("eu"), "{\"n\":2}".getBytes(UTF_8));

        assertThat(((TextMessage) next(europe)).getText(), is("{\"n\":2}"));
    }

    @Test
    void aMapMessageReachesABoundQueueAsPlainJson() throws Exception {
        Topic topic = broker.newTopic();
        Channel rabbit = broker.rabbit();
        String queue = rabbit.queueDeclare().getQueue();
        rabbit.queueBind(queue, "amq.topic", topic.getTopicName());

        broker.closeLater(broker.factory("").createContext())
                .createProducer()
                .setProperty("region", "eu")
                .send(topic, Map.<String, Object>of("n", 1));

        GetResponse got = rabbit.basicGet(queue, true);
        assertThat(new String(got.getBody(), UTF_8), is("{\"n\":1}"));
        assertThat(got.getProps().getContentType(), is("application/json"));
        assertThat(got.getProps().getHeaders().get("region").toString(), is("eu"));
    }

    @Test
    void aPropertyWithDashesIsSelectedAndForwardedUnderItsOwnName() throws Exception {
        Queue in = broker.newQueue();
        Queue out = broker.newQueue();
        Session session = broker.session(Session.AUTO_ACKNOWLEDGE);
        Message traced = session.createMessage();
        traced.setStringProperty("X-B3-TraceId", "80f1");
        session.createProducer(in).send(traced);

        session.createProducer(out).send(next(session.createConsumer(in, "\"X-B3-TraceId\" = '80f1'")));

        GetResponse got = broker.rabbit().basicGet(out.getQueueName(), true);
        assertThat(got.getProps().getHeaders().get("X-B3-TraceId").toString(), is("80f1"));
    }

    @Test
    void aListenerHearsThatItsQueueWasDeleted() throws Exception {
        Queue queue = broker.newQueue();
        Connection connection = broker.connect("");
        CompletableFuture<JMSException> heard = new CompletableFuture<>();
        connection.setExceptionListener(heard::complete);
        connection.createSession().createConsumer(queue).setMessageListener(message -> {});

        broker.rabbit().queueDelete(queue.getQueueName());

        assertThat(heard.get().getMessage(), containsString(queue.getQueueName()));
    }
}
