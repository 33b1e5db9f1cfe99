package io.turnout.jms;

import static io.turnout.jms.Texts.browse;
import static io.turnout.jms.Texts.send;
import static io.turnout.jms.Texts.sendWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import javax.naming.Referenceable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What other providers read into a destination's name. */
class DestinationNameTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final String name = broker.newQueue().toString();
    private Session session;

    @BeforeEach
    void connect() throws JMSException {
        session = broker.session(Session.AUTO_ACKNOWLEDGE);
    }

    private void restart() throws Exception {
        broker.closeAll();
        broker.restart();
        connect();
    }

    @Test
    void optionsReachAQueueThatWasMadeOnFirstUseAndStayWithIt() throws Exception {
        Queue plain = session.createQueue(name);
        sendWith(session, plain, "1", Map.of("k", 7));
        sendWith(session, plain, "2", Map.of("k", 7));
        assertThat(browse(session.createBrowser(session.createQueue(name + "?last-value-key=k"))), contains("2"));

        restart();
        sendWith(session, plain, "3", Map.of("k", 7L));
        assertThat(broker.drain(plain), contains("3"));
    }

    @Test
    void aDeclaredQueueTakesOnlyOptionsThatItAlreadyHonours() throws Exception {
        broker.rabbit().queueDeclare(name, true, false, false, Map.of("x-delivery-limit", 3));
        send(session, session.createQueue(name + "?delivery-limit=3&exclusive=false"), "a");

        Queue other = session.createQueue(name + "?last-value=true");
        JMSException refusal = assertThrows(JMSException.class, () -> send(session, other, "b"));
        assertThat(refusal.getMessage(), containsString("was declared without {x-last-value-key=_AMQ_LVQ_NAME}"));
        assertThrows(JMSException.class, () -> session.createConsumer(other));
        assertThat(broker.drain(session.createQueue(name)), contains("a"));
    }

    @Test
    void optionsSurviveSerializationAndJndi() throws Exception {
        Queue queue = session.createQueue(name + "?last-value-key=k");
        Object bound =
                new TurnoutObjectFactory().getObjectInstance(((Referenceable) queue).getReference(), null, null, null);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(bound);
        }
        Queue copy = (Queue) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        sendWith(session, copy, "1", Map.of("k", "a"));
        sendWith(session, copy, "2", Map.of("k", "a"));
        assertThat(broker.drain(session.createQueue(name)), contains("2"));
    }

    @Test
    void aVirtualTopicsQueueIsBoundAfterARestartAndUnboundWithItsDeletion() throws Exception {
        List<String> before = broker.topology();
        Queue queue = session.createQueue("Consumer.A.VirtualTopic.T");
        broker.drain(queue);
        restart();
        send(session, session.createTopic("VirtualTopic.T"), "a");
        assertThat(broker.drain(queue), contains("a"));

        broker.rabbit().queueDelete(queue.getQueueName());
        assertThat(broker.topology(), is(before));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "q?consumer.retroactive=true | use a durable subscription",
                "q?targetClient=1 | remove it",
                "q?colour=red | Turnout has consumer.exclusive",
                "q?consumer.exclusive=yes | needs true or false",
                "q?consumer.prefetchSize=-1 | needs a whole number from 0",
                "q?redelivery-multiplier=0.5 | needs a number from 1",
                "?exclusive=true | needs a name",
                "a,b | composite destination",
                "queue:///DEV.QUEUE.1 | write the bare name, 'DEV.QUEUE.1'",
                "orders::audit | write the queue's name, 'audit'",
                "orders.> | has a wildcard",
                "orders.*.new | has a wildcard"
            })
    void aQueueThatWeCannotHonourIsRefusedWithWhatToDo(String typed, String advice) {
        InvalidDestinationException refusal = assertThrows(
                InvalidDestinationException.class, () -> session.createConsumer(session.createQueue(typed)));
        assertThat(refusal.getMessage(), containsString(advice));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a,b | composite",
                "orders::audit | subscription to the topic 'orders'",
                "topic://a | bare name, 'a'",
                "a?last-value=true | policy",
                "a.> | for subscribers only"
            })
    void soIsATopic(String typed, String advice) {
        InvalidDestinationException refusal =
                assertThrows(InvalidDestinationException.class, () -> send(session, session.createTopic(typed), "a"));
        assertThat(refusal.getMessage(), containsString(advice));
    }

    @Test
    void namesThatOnlyLookSpecialAreTakenAsTheyAre() throws Exception {
        broker.rabbit().queueDeclare("declared::by,amqp", true, false, false, null);
        for (String typed : List.of("declared::by,amqp", "ready?", "a>b", "c#", "Consumer.A.Orders")) {
            Queue queue = session.createQueue(typed);
            send(session, queue, typed);
            assertThat(broker.drain(queue), contains(queue.getQueueName()));
        }
    }
}
