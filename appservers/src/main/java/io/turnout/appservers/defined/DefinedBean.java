package io.turnout.appservers.defined;

import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Passes messages on from the queue that it defines, through the factory that it defines. */
@JMSConnectionFactoryDefinition(
        name = "java:global/jms/definedFactory",
        resourceAdapter = "turnout",
        user = "shop",
        password = "secret",
        // WildFly gives each definition an adapter of its own, with no settings.
        properties = "url=${turnout.url}")
@JMSDestinationDefinition(
        name = "java:global/jms/definedQueue",
        resourceAdapter = "turnout",
        interfaceName = "jakarta.jms.Queue",
        destinationName = "defined-in",
        // WildFly needs the class, and passes destinationName to no other adapter than its own.
        className = "io.turnout.ra.AdministeredQueue",
        properties = "name=defined-in")
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(
                    propertyName = "destinationLookup",
                    propertyValue = "java:global/jms/definedQueue"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue")
        })
public class DefinedBean implements MessageListener {
    @Resource(lookup = "java:global/jms/definedFactory")
    @SuppressWarnings("NullAway.Init") // The container sets it.
    private ConnectionFactory factory;

    @Override
    public void onMessage(Message message) {
        try (JMSContext jms = factory.createContext()) {
            jms.createProducer().send(jms.createQueue("defined-out"), message.getBody(String.class));
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
