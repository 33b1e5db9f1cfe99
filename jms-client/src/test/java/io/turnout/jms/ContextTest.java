package io.turnout.jms;

import static io.turnout.jms.Texts.PATIENCE_MILLIS;
import static io.turnout.jms.Texts.describe;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.notNullValue;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.Queue;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContextTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private final Queue queue = broker.newQueue();

    private static JMSContext context(int mode) {
        return broker.closeLater(broker.factory("").createContext(mode));
    }

    @Test
    void aProducerSetsItsHeadersAndPropertiesOnEachKindOfBody() {
        JMSContext context = context(JMSContext.AUTO_ACKNOWLEDGE);
        context.createProducer()
                .setProperty("n", 5)
                .setJMSCorrelationID("c")
                .setJMSType("t")
                .setPriority(6)
                .send(queue, "text")
                .send(queue, Map.<String, Object>of("k", 1L))
                .send(queue, new byte[] {1})
                .send(queue, (Serializable) 2.5);

        JMSConsumer consumer =
                context.createConsumer(queue, "n = 5 AND JMSCorrelationID = 'c' AND JMSType = 't' AND JMSPriority = 6");

        assertThat(consumer.receiveBody(String.class), is("text"));
        assertThat(consumer.receiveBodyNoWait(Map.class).get("k"), is(1L));
        assertThat(consumer.receiveBody(byte[].class, PATIENCE_MILLIS), is(new byte[] {1}));
        assertThat(consumer.receiveBody(Double.class), is(2.5));
        assertThat(consumer.receiveBodyNoWait(String.class), nullValue());
    }

    @ParameterizedTest(name = "mode {0}")
    @CsvSource({"1, a", "3, a", "2, b", "0, b"})
    void aBodyOfTheWrongTypeStaysNextOnlyInTheAutomaticModes(int mode, String next) throws JMSException {
        broker.fill(queue, "a", "b");
        JMSConsumer consumer = context(mode).createConsumer(queue);

        assertThrows(MessageFormatRuntimeException.class, () -> consumer.receiveBody(byte[].class));

        assertThat(describe(consumer.receive()), is(next));
    }

    @Test
    void receiveBodyRefusesAMessageWithoutOne() {
        JMSContext context = context(JMSContext.AUTO_ACKNOWLEDGE);
        context.createProducer().send(queue, context.createMessage());
        JMSConsumer consumer = context.createConsumer(queue);

        assertThrows(MessageFormatRuntimeException.class, () -> consumer.receiveBody(Object.class));
        assertThat(consumer.receiveNoWait(), notNullValue());
    }

    @Test
    void theConnectionClosesWithTheLastContextThatSharesIt() throws JMSException {
        JMSContext first = context(JMSContext.AUTO_ACKNOWLEDGE);
        first.setClientID("shared");
        JMSContext second = first.createContext(JMSContext.CLIENT_ACKNOWLEDGE);
        broker.fill(queue, "a");
        first.close();
        first.close();

        assertThrows(IllegalStateRuntimeException.class, first::createProducer);
        assertThat(second.createConsumer(queue).receiveBody(String.class), is("a"));
        second.acknowledge();
        second.close();
        assertThat(broker.connect("clientId=shared").getClientID(), is("shared"));
        assertThat(broker.drain(queue), empty());
    }

    @Test
    void withoutAutoStartNothingIsDeliveredUntilStart() throws JMSException {
        broker.fill(queue, "a");
        JMSContext context = context(JMSContext.AUTO_ACKNOWLEDGE);
        context.setAutoStart(false);
        JMSConsumer consumer = context.createConsumer(queue);

        assertThat(consumer.receiveNoWait(), nullValue());
        context.start();
        assertThat(consumer.receiveBodyNoWait(String.class), is("a"));
    }

    @Test
    void eachExceptionHasItsUncheckedCounterpart() {
        JMSContext context = context(JMSContext.AUTO_ACKNOWLEDGE);
        JMSProducer producer = context.createProducer();

        assertThrows(InvalidSelectorRuntimeException.class, () -> context.createConsumer(queue, "="));
        assertThrows(InvalidDestinationRuntimeException.class, () -> producer.send(null, "a"));
        assertThrows(MessageFormatRuntimeException.class, () -> producer.send(queue, (Message) null));
        assertThrows(MessageFormatRuntimeException.class, () -> producer.setProperty("p", List.of()));
        assertThrows(IllegalStateRuntimeException.class, context::commit);
        assertThrows(JMSRuntimeException.class, () -> context.createContext(99));
        assertThrows(JMSSecurityRuntimeException.class, () -> broker.factory("").createContext("guest", "wrong"));
    }
}
