package io.turnout.appservers.broken;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Has a wrong activation property. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "broken"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "many")
        })
public class BrokenBean implements MessageListener {
    @Override
    public void onMessage(Message message) {
        try {
            throw new EJBException("A bean with a wrong property was given " + message.getJMSMessageID());
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
