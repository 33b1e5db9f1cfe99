package io.turnout.examples.shop;

import org.springframework.jms.annotation.JmsListener;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.messaging.handler.annotation.SendTo;
import org.springframework.stereotype.Component;

/** Takes an order and announces its shipment in one transaction. */
@Component
class Warehouse {
    @JmsListener(destination = "orders", concurrency = "3")
    @SendTo("shipments")
    String ship(String item, @Header("JMSXDeliveryCount") int attempt) {
        if (item.equals("piano") && attempt == 1) {
            throw new IllegalStateException("The piano does not fit in the first van");
        }
        return item + " shipped at attempt " + attempt;
    }
}
