package io.turnout.jms;

import static io.turnout.jms.Texts.describe;
import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.next;
import static io.turnout.jms.Texts.nextText;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GroupTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue queue = broker.newQueue();

    /** A text's first letter is its group, and a full stop at its end closes the group. */
    private void sendGrouped(String... texts) throws JMSException {
        try (Connection connection = broker.connect("")) {
            Session session = connection.createSession();
            MessageProducer producer = session.createProducer(queue);
            for (String text : texts) {
                Message message = session.createTextMessage(text);
                message.setStringProperty("JMSXGroupID", text.substring(0, 1));
                message.setIntProperty("JMSXGroupSeq", text.endsWith(".") ? -1 : 1);
                producer.send(message);
            }
        }
    }

    private static Session worker() throws JMSException {
        return broker.connect("prefetch=0").createSession(Session.SESSION_TRANSACTED);
    }

    @Test
    void aGroupStaysWithItsConsumerAndMovesWholeWhenThatEnds() throws JMSException {
        sendGrouped("a1", "b1", "a2", "b2");
        Session owner = worker();
        MessageConsumer rival = worker().createConsumer(queue);
        assertThat(nextText(owner.createConsumer(queue)), is("a1"));
        assertThat(drain(rival), contains("b1", "b2"));

        owner.close();
        assertThat(drain(rival), contains("a1#2", "a2"));
    }

    @Test
    void aClosedConsumersGroupWaitsForItsSessionToSettle() throws JMSException {
        sendGrouped("a1", "a2", "a3");
        Session owner = worker();
        MessageConsumer rival = worker().createConsumer(queue);
        for (String expected : List.of("a1", "a2")) {
            try (MessageConsumer consumer = owner.createConsumer(queue)) {
                assertThat(nextText(consumer), is(expected));
            }
            assertThat(drain(rival), empty());
        }

        owner.rollback();
        assertThat(drain(rival), contains("a1#2", "a2#2", "a3"));
    }

    @Test
    void aNegativeSequenceFreesTheGroupOnceItIsSettled() throws JMSException {
        sendGrouped("a1.", "a2");
        Session owner = worker();
        MessageConsumer rival = worker().createConsumer(queue);
        assertThat(next(owner.createConsumer(queue)).getIntProperty("JMSXGroupSeq"), is(-1));
        assertThat(drain(rival), empty());

        owner.commit();
        assertThat(drain(rival), contains("a2"));
    }

    @Test
    void aBackOffHoldsItsGroupOverARestart() throws Exception {
        sendGrouped("a1", "a2", "b1");
        try (Connection connection = broker.connect("prefetch=0")) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            MessageConsumer consumer = session.createConsumer(queue, "JMSXGroupID = 'a'");
            for (int attempt = 0; attempt < 5; attempt++) {
                assertThat(nextText(consumer), is("a1"));
                session.rollback();
            }
        }
        broker.restart();

        MessageConsumer consumer = worker().createConsumer(queue);
        List<String> order = List.of(describe(next(consumer)), describe(next(consumer)), describe(next(consumer)));
        assertThat(order.stream().filter(text -> text.startsWith("a")).toList(), contains("a1#6", "a2"));
    }

    @Test
    void otherGroupsPassOneThatIsBackingOff() throws JMSException {
        sendGrouped("a1", "a2", "b1");
        Session session = worker();
        MessageConsumer consumer = session.createConsumer(queue);
        String text = nextText(consumer);
        while (text.equals("a1")) {
            session.rollback();
            text = nextText(consumer);
        }

        assertThat(List.of(text, nextText(consumer), nextText(consumer)), contains("b1", "a1", "a2"));
    }
}
