package io.turnout.jms;

import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.next;
import static io.turnout.jms.Texts.sendWith;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delays that are asked for in a property. */
class SchedulingTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker(settings -> settings.maxMessageBytes(100_000));

    private final Queue queue = broker.newQueue();

    private static Map<String, Object> delay(String name, long millis) {
        boolean absolute = name.equals("_AMQ_SCHED_DELIVERY") || name.equals("x-opt-delivery-time");
        return Map.of(name, absolute ? System.currentTimeMillis() + millis : millis);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"AMQ_SCHEDULED_DELAY", "_AMQ_SCHED_DELIVERY", "x-opt-delivery-time", "x-opt-delivery-delay"})
    void eachSpellingDelaysForJmsAndPlainSendersAndOverARestart(String name) throws Exception {
        sendWith(broker.session(Session.AUTO_ACKNOWLEDGE), queue, "held", delay(name, 3_600_000));
        long start = System.currentTimeMillis();
        Channel channel = broker.rabbit();
        channel.confirmSelect();
        AMQP.BasicProperties properties = new AMQP.BasicProperties.Builder()
                .deliveryMode(2)
                .headers(delay(name, 300))
                .build();
        channel.basicPublish("", queue.getQueueName(), properties, new byte[1]);
        channel.waitForConfirmsOrDie();
        broker.closeAll();
        broker.restart();

        MessageConsumer consumer = broker.session(Session.AUTO_ACKNOWLEDGE).createConsumer(queue);
        Message message = next(consumer);
        assertThat(
                message.getJMSDeliveryTime(),
                both(greaterThanOrEqualTo(start + 300)).and(lessThanOrEqualTo(System.currentTimeMillis())));
        assertThat(drain(consumer), empty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"AMQ_SCHEDULED_DELAY", "_AMQ_SCHED_DELIVERY", "x-opt-delivery-time", "x-opt-delivery-delay"})
    void aReceivedMessageSentAgainHasItsNewDelayAndNotItsOld(String name) throws Exception {
        Session session = broker.session(Session.AUTO_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(queue);
        MessageProducer producer = session.createProducer(queue);
        Message message = session.createTextMessage("retry");
        for (long millis : new long[] {50, 100, 200}) {
            long start = System.currentTimeMillis();
            message.clearProperties();
            message.setObjectProperty(name, delay(name, millis).get(name));
            producer.send(message);
            message = next(consumer);
            assertThat(System.currentTimeMillis() - start, greaterThanOrEqualTo(millis));
        }
        producer.send(message);
        assertThat(drain(consumer), contains("retry"));
    }

    @Test
    void aPlainReaderThatPassesOnTheHeadersIsNotDelayedAgain() throws Exception {
        Map<String, Object> schedule =
                Map.of("AMQ_SCHEDULED_DELAY", 200, "AMQ_SCHEDULED_REPEAT", 1, "AMQ_SCHEDULED_PERIOD", 3_600_000);
        sendWith(broker.session(Session.AUTO_ACKNOWLEDGE), queue, "a", schedule);
        Channel channel = broker.rabbit();
        String name = queue.getQueueName();
        await().until(() -> channel.messageCount(name), is(1L));

        channel.basicPublish("", name, channel.basicGet(name, true).getProps(), new byte[1]);
        assertThat(channel.messageCount(name), is(1L));
    }

    @Test
    void repeatsAreSentWithTheirTransaction() throws Exception {
        Session session = broker.session(Session.SESSION_TRANSACTED);
        sendWith(session, queue, "undone", Map.of("AMQ_SCHEDULED_REPEAT", 2));
        session.rollback();
        sendWith(session, queue, "a", Map.of("AMQ_SCHEDULED_REPEAT", 2));
        session.commit();
        assertThat(broker.drain(queue), contains("a", "a", "a"));
    }

    @ParameterizedTest
    @CsvSource({
        "AMQ_SCHEDULED_CRON, 0 * * * *, AMQ_SCHEDULED_CRON is not supported",
        "AMQ_SCHEDULED_REPEAT, -1, must be from 0 to 1000",
        "AMQ_SCHEDULED_REPEAT, 1001, must be from 0 to 1000",
        "AMQ_SCHEDULED_REPEAT, 1000, repeats are together larger",
        "AMQ_SCHEDULED_DELAY, 5s, AMQ_SCHEDULED_DELAY must be a whole number"
    })
    void aScheduleThatCannotBeKeptIsRefused(String name, String value, String reason) throws Exception {
        Session session = broker.session(Session.AUTO_ACKNOWLEDGE);
        JMSException refusal =
                assertThrows(JMSException.class, () -> sendWith(session, queue, "a", Map.of(name, value)));
        assertThat(refusal.getMessage(), containsString(reason));
        assertThat(broker.drain(queue), empty());
    }
}
