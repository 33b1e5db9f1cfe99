package io.turnout.appservers.shop;

import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJB;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Invoices orders one at a time. It rolls back as often as an order's "rollbacks" asks, and always fails on poison. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "jms/orders"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "1")
        })
public class OrderBean implements MessageListener {
    @EJB
    @SuppressWarnings("NullAway.Init") // The container sets it.
    private Clerk clerk;

    @Resource
    @SuppressWarnings("NullAway.Init") // The container sets it.
    private MessageDrivenContext container;

    @Override
    public void onMessage(Message message) {
        try {
            String item = message.getBody(String.class);
            if (item.equals("poison")) {
                throw new IllegalArgumentException("This order can never be invoiced");
            }
            int delivery = message.getIntProperty("JMSXDeliveryCount");
            if (!message.propertyExists("rollbacks")) {
                clerk.invoice(item);
            } else if (delivery <= message.getIntProperty("rollbacks")) {
                clerk.invoice(item);
                container.setRollbackOnly();
            } else {
                clerk.invoice(item + " on delivery " + delivery);
            }
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
