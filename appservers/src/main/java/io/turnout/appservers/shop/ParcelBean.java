package io.turnout.appservers.shop;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJB;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Reads an object of the application's own class. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "parcels"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue")
        })
public class ParcelBean implements MessageListener {
    @EJB
    @SuppressWarnings("NullAway.Init") // The container sets it.
    private Clerk clerk;

    @Override
    public void onMessage(Message message) {
        try {
            clerk.send("unpacked", message.getBody(Parcel.class).contents());
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
