package io.turnout.examples.shop;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.is;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.jms.config.JmsListenerEndpointRegistry;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;

@SpringBootTest(properties = "spring.jms.template.receive-timeout=20s")
class ShopTest {
    @Autowired
    JmsTemplate jms;

    @Autowired
    JmsListenerEndpointRegistry listeners;

    @Test
    void aQuestionGetsItsAnswer() throws JMSException {
        assertThat(quote("tea"), is("tea costs 250"));
    }

    @Test
    void everyOrderIsShipped() {
        List<String> items = IntStream.range(0, 50).mapToObj(n -> "cup " + n).toList();

        items.forEach(item -> jms.convertAndSend("orders", item));

        assertThat(
                items.stream().map(item -> jms.receiveAndConvert("shipments")).toList(),
                containsInAnyOrder(items.stream()
                        .map(item -> item + " shipped at attempt 1")
                        .toArray()));
    }

    @Test
    void anOrderThatFailsIsTriedAgain() {
        jms.convertAndSend("orders", "piano");

        assertThat(jms.receiveAndConvert("shipments"), is("piano shipped at attempt 2"));
    }

    @Test
    void onlyPricesInEurosAreTakenFromTheTopic() throws JMSException {
        await().until(
                        ((DefaultMessageListenerContainer) listeners.getListenerContainer("prices"))
                                ::isRegisteredWithDestination);

        publish(Map.of("scone", 300), "GBP");
        publish(Map.of("coffee", 320), "EUR");

        await().until(() -> quote("coffee"), is("coffee costs 320"));
        assertThat(quote("scone"), is("scone is not for sale"));
    }

    private String quote(String item) throws JMSException {
        Message answer = jms.sendAndReceive("quotes", session -> session.createTextMessage(item));
        return answer.getBody(String.class);
    }

    private void publish(Map<String, Integer> prices, String currency) {
        JmsTemplate topics = new JmsTemplate(jms.getConnectionFactory());
        topics.setPubSubDomain(true);
        topics.convertAndSend("prices", prices, message -> {
            message.setStringProperty("currency", currency);
            return message;
        });
    }
}
