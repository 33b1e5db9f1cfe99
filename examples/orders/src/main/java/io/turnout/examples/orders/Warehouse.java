package io.turnout.examples.orders;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.sql.SQLException;

/** Ships orders one at a time. Taking the message and writing the shipment commit together, or neither does. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:/jms/orders"),
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "1")
        })
public class Warehouse implements MessageListener {
    @Inject
    OrderBook book;

    @Override
    public void onMessage(Message order) {
        try {
            book.ship(order.getJMSCorrelationID(), order.getBody(String.class));
        } catch (JMSException | SQLException e) {
            throw new EJBException(e);
        }
    }
}
