package io.turnout.compatibility.frameworks;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jms.InvalidSelectorException;
import org.springframework.jms.connection.JmsTransactionManager;
import org.springframework.jms.core.JmsClient;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.transaction.support.TransactionTemplate;

@ParameterizedClass
@EnumSource(Pooling.class)
class JmsTemplateTest extends BrokerFixture {
    @Parameter
    Pooling pooling;

    private ConnectionFactory factory;
    private JmsTemplate template;

    @BeforeEach
    void connect() {
        factory = factory(pooling);
        template = template(factory);
    }

    @Test
    void everyBodyThatSpringConvertsComesBackEqual() {
        for (Object body : List.of("text", new byte[] {1, 2}, Map.of("n", 5L, "s", "x"), new ArrayList<>(List.of(1)))) {
            template.convertAndSend("q", body);

            assertThat(template.receiveAndConvert("q"), is(body));
        }
    }

    @Test
    void aConsumerForEachReceiveKeepsTheOrderAndCountsNoDeliveryTwice() throws JMSException {
        numbers(12).forEach(text -> template.convertAndSend("q", text));
        template.setReceiveTimeout(JmsTemplate.RECEIVE_TIMEOUT_NO_WAIT);

        for (String text : numbers(12)) {
            Message message = template.receive("q");
            assertThat(message.getBody(String.class), is(text));
            assertThat(message.getJMSRedelivered(), is(false));
        }
        assertThat(template.receive("q"), nullValue());
    }

    @Test
    void aSelectorTakesItsMatchAndABrowserSeesTheRest() {
        for (String id : numbers(3)) {
            template.convertAndSend("q", id, message -> {
                message.setJMSCorrelationID(id);
                return message;
            });
        }

        assertThat(template.receiveSelectedAndConvert("q", "JMSCorrelationID = '1'"), is("1"));
        List<?> waiting =
                template.browse("q", (session, browser) -> Collections.list((Enumeration<?>) browser.getEnumeration()));
        assertThat(waiting, hasSize(2));
        assertThrows(InvalidSelectorException.class, () -> template.receiveSelected("q", "n ="));
    }

    @Test
    void oneTemplatesQualityOfServiceDoesNotStayWithAReusedProducer() throws JMSException {
        JmsTemplate later = template(factory);
        later.setExplicitQosEnabled(true);
        later.setPriority(9);
        later.setTimeToLive(60_000);
        later.setDeliveryDelay(100);

        later.convertAndSend("q", "later");
        Message delayed = template.receive("q");
        long receivedAt = System.currentTimeMillis();
        template.convertAndSend("q", "plain");
        Message plain = template.receive("q");

        assertThat(receivedAt, greaterThanOrEqualTo(delayed.getJMSTimestamp() + 100));
        assertThat(delayed.getJMSPriority(), is(9));
        assertThat(delayed.getJMSExpiration(), is(delayed.getJMSTimestamp() + 60_000));
        assertThat(plain.getJMSDeliveryTime(), is(plain.getJMSTimestamp()));
        assertThat(plain.getJMSPriority(), is(Message.DEFAULT_PRIORITY));
        assertThat(plain.getJMSExpiration(), is(0L));
    }

    @Test
    void sendAndReceiveGetsEachReply() throws JMSException {
        listen(new Shouter(), containers(factory));

        for (String n : numbers(5)) {
            assertThat(Shouter.ask(template, "call " + n), is("CALL " + n));
        }
    }

    @Test
    void aRequesterThatGaveUpDoesNotSpoilTheNextOnesReply() throws JMSException {
        JmsTemplate impatient = template(factory);
        impatient.setReceiveTimeout(1);
        assertThat(impatient.sendAndReceive(Shouter.QUEUE, session -> session.createTextMessage("gone")), nullValue());

        listen(new Shouter(), containers(factory));

        assertThat(Shouter.ask(template, "here"), is("HERE"));
    }

    @Test
    void aLocalTransactionMovesAMessageOrLeavesIt() {
        TransactionTemplate transaction = new TransactionTemplate(new JmsTransactionManager(factory));
        template.convertAndSend("in", "a");

        transaction.executeWithoutResult(status -> {
            template.convertAndSend("out", template.receiveAndConvert("in") + " undone");
            status.setRollbackOnly();
        });
        transaction.executeWithoutResult(
                status -> template.convertAndSend("out", template.receiveAndConvert("in") + " done"));

        assertThat(drain("out"), contains("a done"));
        assertThat(drain("in"), empty());
    }

    @Test
    void aSpringMessageCanBeSentOnWithTheHeadersThatItCameWith() {
        JmsClient client = JmsClient.create(template);
        client.destination("in").send("a", Map.of("contentType", "application/json", "tenant-id", 7));

        client.destination("out").send(client.destination("in").receive().orElseThrow());

        Map<String, Object> headers =
                client.destination("out").receive().orElseThrow().getHeaders();
        assertThat(headers, hasEntry("contentType", "application/json"));
        assertThat(headers, hasEntry("tenant-id", 7));
        assertThat(headers, hasEntry("JMSXDeliveryCount", 1));
    }

    @Test
    void theSimplifiedApiWorksThroughThePool() throws JMSException {
        for (String text : numbers(2)) {
            try (JMSContext context = factory.createContext()) {
                context.createProducer().send(context.createQueue("q"), text);

                Message received =
                        context.createConsumer(context.createQueue("q")).receiveNoWait();
                assertThat(received.getBody(String.class), is(text));
            }
        }
    }
}
