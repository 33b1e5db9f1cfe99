package io.turnout.examples.shop;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.stereotype.Component;

/** Learns prices from a topic, and answers questions about them. */
@Component
class PriceList {
    private final Map<String, Integer> cents = new ConcurrentHashMap<>(Map.of("tea", 250));

    @JmsListener(id = "prices", destination = "prices", containerFactory = "topics", selector = "currency = 'EUR'")
    void update(Map<String, Integer> changes) {
        cents.putAll(changes);
    }

    @JmsListener(destination = "quotes")
    String quote(String item) {
        return cents.containsKey(item) ? item + " costs " + cents.get(item) : item + " is not for sale";
    }
}
