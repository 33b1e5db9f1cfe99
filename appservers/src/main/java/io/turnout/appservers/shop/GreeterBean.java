package io.turnout.appservers.shop;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJB;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Answers requests. Its session limit is spelt as for ActiveMQ. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "greet"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "2")
        })
public class GreeterBean implements MessageListener {
    @EJB
    @SuppressWarnings("NullAway.Init") // The container sets it.
    private Clerk clerk;

    @Override
    public void onMessage(Message message) {
        try {
            clerk.reply(
                    message.getJMSReplyTo(), message.getJMSCorrelationID(), "hello " + message.getBody(String.class));
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
